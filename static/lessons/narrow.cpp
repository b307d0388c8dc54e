struct Cell { int row, column; };

int row(Cell *cell) { return cell->row; }
