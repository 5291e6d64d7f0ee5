// Obeys lines such as "write NAME", through picolibc's semihosting, until "exit STATUS".
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int lines = 0;

static int carry_out(const char* verb, const char* name) {
  if (strcmp(verb, "exit") == 0) exit(atoi(name));
  if (strcmp(verb, "remove") == 0) return remove(name);
  if (strcmp(verb, "rename") == 0) return sys_semihost_rename("kept", name);
  if (strcmp(verb, "run") == 0) return sys_semihost_system(name);
  const int writes = strcmp(verb, "write") == 0;
  FILE* const file = fopen(name, writes ? "w" : "r");
  if (file == NULL) return -1;
  char text[40] = "";
  if (writes) fputs("written", file);
  if (!writes && fseek(file, -3, SEEK_END) == 0) fgets(text, sizeof text, file);
  fputs(text, stdout);
  return fclose(file);
}

int main(void) {
  char line[300], verb[10], name[280];
  while (fgets(line, sizeof line, stdin) != NULL && sscanf(line, "%9s %279s", verb, name) == 2) {
    ++lines;
    puts(carry_out(verb, name) == 0 ? "+" : "-");
  }
  return 0;
}
