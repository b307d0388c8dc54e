void emit(int);
void four(void) {
  for (int i = 0; i < 4; i++)
    emit(i);
}
void grid(void) {
  for (int row = 0; row < 2; row++) {
    emit(-row);
    for (int column = 0; column < 3; column++)
      emit(column);
  }
}
void fill(int *cells, int count, int a, int b) {
  for (int i = 0; i < count; i++)
    cells[i] = a ? a * b : i;
}
