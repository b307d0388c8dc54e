int scale(int size) {
  int factor = 3;
  return size * factor;
}
