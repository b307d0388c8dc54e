struct Cell { long long from, to; };

long long span(long long from, long long to) {
  Cell cell = {from, to};
  return cell.to - cell.from;
}
