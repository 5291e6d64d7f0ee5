// A program that is not the game: it ends at once, without a word.
int main() { return 0; }
