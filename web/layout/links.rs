//! Routes a line between two boxes that are already placed, around all other boxes. If the line were an edge
//! of the layout, it would push one of its boxes a column past the other.

use super::{Point, Route};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// How far a line keeps from the boxes that it passes.
const CLEARANCE: f64 = 10.0;
/// How long a detour may be to save one corner.
const CORNER_COST: u32 = 40;

/// The top left and the bottom right corner.
pub type Rectangle = [Point; 2];
/// A column and a row of the grid.
type Crossing = [usize; 2];

pub fn route(boxes: &[Rectangle], ends: [usize; 2]) -> Route {
    let [from, to] = ends.map(|end| middle(boxes[end]));
    let others = boxes.iter().enumerate().filter(|(index, _)| !ends.contains(index));
    let obstacles: Vec<_> = others.map(|(_, &other)| other).collect();
    let mut points =
        cheapest_way(&obstacles, from, to).unwrap_or(vec![from, Point { x: from.x, y: to.y }, to]);
    // It was found from middle to middle, and is to end at the borders.
    for end in ends {
        let outside = points.iter().position(|&point| !overlaps(boxes[end], [point; 2])).unwrap_or(1).max(1);
        let ([low, high], next) = (boxes[end], points[outside]);
        let border = Point { x: next.x.clamp(low.x, high.x), y: next.y.clamp(low.y, high.y) };
        points.splice(..outside, [border]);
        points.reverse();
    }
    let length = |[a, b]: &&[Point; 2]| ((a.x - b.x).abs() + (a.y - b.y).abs()) as u32;
    let label = points.array_windows().max_by_key(length).map_or(from, |&longest| middle(longest));
    Route { points, label }
}

/// The ends and the corners of the way, on a grid of lines that pass each obstacle's sides.
fn cheapest_way(obstacles: &[Rectangle], from: Point, to: Point) -> Option<Vec<Point>> {
    let grid = [|point: Point| point.x, |point: Point| point.y].map(|along| {
        let sides =
            obstacles.iter().flat_map(|&[low, high]| [along(low) - CLEARANCE, along(high) + CLEARANCE]);
        let mut lines: Vec<_> = sides.chain([along(from), along(to)]).collect();
        lines.sort_by(f64::total_cmp);
        lines.dedup();
        lines
    });
    let point = |[column, row]: Crossing| Point { x: grid[0][column], y: grid[1][row] };
    let start = [grid[0].partition_point(|&x| x < from.x), grid[1].partition_point(|&y| y < from.y)];
    // A state is a crossing and the axis along which it was reached.
    let mut reached_from = HashMap::new();
    let mut queue = BinaryHeap::from([0, 1].map(|axis| Reverse((0, (start, axis), None))));
    while let Some(Reverse((cost, state @ (here, axis), before))) = queue.pop() {
        if reached_from.contains_key(&state) {
            continue;
        }
        reached_from.insert(state, before);
        if point(here) == to {
            let states: Vec<_> = std::iter::successors(Some(state), |state| reached_from[state]).collect();
            let corners = states.array_windows().filter(|[a, b]| a.1 != b.1).map(|[_, b]| point(b.0));
            let mut points: Vec<_> = [to].into_iter().chain(corners).chain([from]).collect();
            points.reverse();
            points.dedup();
            return Some(points);
        }
        for (next_axis, step) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let mut next = here;
            next[next_axis] = here[next_axis].wrapping_add_signed(step);
            let Some(line) = grid[next_axis].get(next[next_axis]) else { continue };
            if obstacles
                .iter()
                .all(|&obstacle| !overlaps(obstacle, [point(here.min(next)), point(here.max(next))]))
            {
                let length = (line - grid[next_axis][here[next_axis]]).abs().ceil() as u32;
                let cost = cost + length + CORNER_COST * u32::from(next_axis != axis);
                queue.push(Reverse((cost, (next, next_axis), Some(state))));
            }
        }
    }
    None
}

fn middle([a, b]: [Point; 2]) -> Point {
    Point { x: (a.x + b.x) / 2.0, y: (a.y + b.y) / 2.0 }
}

pub fn overlaps([a, b]: Rectangle, [c, d]: Rectangle) -> bool {
    a.x <= d.x && c.x <= b.x && a.y <= d.y && c.y <= b.y
}
