int emit(int);
static int left(int x) { return emit(x) * 3 + emit(1); }
static int right(int x) { return emit(x) * 3 + emit(1); }
static int apply(int x, int (*f)(int)) { return f(x) + f(x + 1); }
int both(int x) { return apply(x, emit) + left(x) - right(x); }
int choose(int c) {
  if (c)
    return emit(1);
  return emit(2);
}
int other(int x) { return apply(x, choose); }
