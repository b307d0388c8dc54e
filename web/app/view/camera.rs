//! Which part of the graph is in sight, and at what size.

use clonescope_web::layout::Point;

const MARGIN: f64 = 10.0;
const SCALES: std::ops::RangeInclusive<f64> = 0.1..=2.5;
/// Below the first scale the text in the boxes is hard to read, and below the second it cannot be made out.
const LEGIBLE: f64 = 0.8;
const DISCERNIBLE: f64 = 0.45;

/// A point of the graph appears on screen at `offset + scale * point`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub offset: Point,
    pub scale: f64,
}

impl Camera {
    /// Shows the whole of a graph in the middle of a window.
    pub fn fit(graph: Point, window: Point) -> Self {
        Self::framing(graph, window, *SCALES.start())
    }

    /// Fits the graph, unless its text would then be unreadable. In that case it shows the top left corner.
    pub fn opening(graph: Point, window: Point) -> Self {
        let fitted = Self::fit(graph, window);
        if fitted.scale >= DISCERNIBLE { fitted } else { Self::framing(graph, window, LEGIBLE) }
    }

    fn framing(graph: Point, window: Point, smallest: f64) -> Self {
        let room = |graph: f64, window: f64| (window - 2.0 * MARGIN) / graph.max(1.0);
        let scale = room(graph.x, window.x).min(room(graph.y, window.y)).clamp(smallest, 1.1);
        let centre = |graph: f64, window: f64| ((window - graph * scale) / 2.0).max(MARGIN).round();
        Camera { offset: Point { x: centre(graph.x, window.x), y: centre(graph.y, window.y) }, scale }
    }

    pub fn panned(self, x: f64, y: f64) -> Self {
        Camera { offset: Point { x: self.offset.x + x, y: self.offset.y + y }, ..self }
    }

    /// Zooms while the point under `pivot`, on screen, stays where it is.
    pub fn zoomed(self, factor: f64, pivot: Point) -> Self {
        let scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        let shift = 1.0 - scale / self.scale;
        Camera { scale, ..self }.panned((pivot.x - self.offset.x) * shift, (pivot.y - self.offset.y) * shift)
    }

    /// Pans, along each axis where it must, to bring a rectangle towards the middle, and zooms out if
    /// that is too large. It stops short of the middle where that would show space beyond the graph.
    pub fn showing(mut self, [from, to]: [Point; 2], graph: Point, window: Point) -> Self {
        let size = Point { x: to.x - from.x, y: to.y - from.y };
        let centre = Point { x: from.x + size.x / 2.0, y: from.y + size.y / 2.0 };
        if size.x * self.scale > window.x || size.y * self.scale > window.y {
            self = self.zoomed(Self::fit(size, window).scale / self.scale, Point::default());
        }
        let place = |offset: f64, centre: f64, size: f64, graph: f64, window: f64| {
            let (centre, half) = (centre * self.scale, size * self.scale / 2.0);
            if offset + centre - half >= 0.0 && offset + centre + half <= window {
                return offset;
            }
            (window / 2.0 - centre).max(window - MARGIN - graph * self.scale).min(MARGIN)
        };
        let x = place(self.offset.x, centre.x, size.x, graph.x, window.x);
        let y = place(self.offset.y, centre.y, size.y, graph.y, window.y);
        Camera { offset: Point { x, y }, ..self }
    }

    pub fn transform(self) -> String {
        format!("translate({:.1} {:.1}) scale({:.3})", self.offset.x, self.offset.y, self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Point = Point { x: 1000.0, y: 400.0 };
    const WIDE: Point = Point { x: 4000.0, y: 300.0 };

    #[test]
    fn a_wide_graph_opens_legible_and_fits_on_request() {
        assert_eq!(Camera::opening(WIDE, WINDOW).scale, LEGIBLE);
        assert_eq!(Camera::fit(WIDE, WINDOW).scale, 0.245);
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let camera = Camera { offset: Point { x: 20.0, y: 20.0 }, scale: 1.0 };
        let zoomed = camera.zoomed(2.0, Point { x: 120.0, y: 70.0 });
        assert_eq!(zoomed.offset, Point { x: -80.0, y: -30.0 });
    }

    #[test]
    fn only_a_box_out_of_sight_moves_the_camera() {
        let camera = Camera::opening(WIDE, WINDOW);
        let show =
            |x, width| camera.showing([Point { x, y: 80.0 }, Point { x: x + width, y: 120.0 }], WIDE, WINDOW);
        assert_eq!(show(450.0, 100.0), camera);
        assert_eq!(show(1950.0, 100.0).offset.x.round(), -1100.0);
        assert!((show(1000.0, 2450.0).scale - 0.4).abs() < 1e-9);
    }
}
