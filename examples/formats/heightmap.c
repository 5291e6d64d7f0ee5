/* Teaches the pipeline to read a binary PGM picture as a heightmap, and converts one:
 *
 *   cc heightmap.c $(pkg-config --cflags --libs voxbeam) -o heightmap
 *   ./heightmap hills.pgm hills.vxb
 */
#include <stdio.h>
#include <string.h>
#include <voxbeam.h>

static int is_pgm(const uint8_t* bytes, size_t size, void* user) {
  (void)user;
  return size > 2 && memcmp(bytes, "P5", 2) == 0;
}

/* A pixel of value N becomes N blocks of earth with one of grass on top. */
static int read_pgm(const vxb_volume* in, vxb_volume* out, void* user) {
  (void)user;
  size_t size = 0;
  const uint8_t* bytes = vxb_bytes(in, &size);
  char header[64] = {0};
  if (size > 0) memcpy(header, bytes, size < sizeof header ? size : sizeof header - 1);
  int width = 0, depth = 0, white = 0, end = 0;
  if (sscanf(header, "P5 %4d %4d %5d%n", &width, &depth, &white, &end) != 3 || width < 1 ||
      depth < 1 || white > 255) {
    return vxb_fail("it is not a PGM picture of 8 bits without comments");
  }
  if (size < (size_t)(end + 1 + width * depth)) return vxb_fail("it is truncated");

  const int earth = vxb_block_named(out, "earth"), grass = vxb_block_named(out, "grass");
  for (int pixel = 0; pixel < width * depth; ++pixel) {
    const int top = bytes[end + 1 + pixel];
    for (int y = 0; y <= top; ++y) {
      if (vxb_set(out, pixel % width, y, pixel / width, y == top ? grass : earth) != 0) return -1;
    }
  }
  return 0;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: heightmap IN OUT\n", stderr);
    return 2;
  }
  vxb_job* job = vxb_job_new();
  const int failed = job == NULL ||
                     vxb_register_format("pgm", "Heightmap", ".pgm", is_pgm, NULL) != 0 ||
                     vxb_register_operator("read-pgm", "pgm", "chunks", read_pgm, NULL) != 0 ||
                     vxb_convert_file(job, argv[1], argv[2]) != 0;
  if (failed) fprintf(stderr, "heightmap: %s\n", vxb_error());
  vxb_job_free(job);
  return failed;
}
