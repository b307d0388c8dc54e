//! The control-flow graph of a function, and which blocks dominate which. The tree is found by
//! Lengauer and Tarjan's algorithm, which stays near linear on any graph.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{BlockId, Body};

pub struct Dominators {
    /// The predecessors of block `n` lie between entries `n` and `n + 1` of `bounds`.
    predecessors: Vec<BlockId>,
    bounds: Vec<u32>,
    /// A block's place in a walk of the tree, and the size of its subtree: zero if it is unreachable.
    subtrees: SecondaryMap<BlockId, (u32, u32)>,
}

impl Dominators {
    pub fn of(body: &Body) -> Self {
        let edges = || body.layout.iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
        let mut bounds = vec![0; body.blocks.len() + 2];
        edges().for_each(|(_, to)| bounds[to.index() + 2] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut predecessors = vec![BlockId::new(0); bounds[bounds.len() - 1] as usize];
        for (from, to) in edges() {
            predecessors[bounds[to.index() + 1] as usize] = from;
            bounds[to.index() + 1] += 1;
        }
        let mut dominators = Self { predecessors, bounds, subtrees: SecondaryMap::new() };
        dominators.build_tree(body);
        dominators
    }

    /// One for each edge, so a block can occur twice.
    pub(crate) fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[self.bounds[block.index()] as usize..self.bounds[block.index() + 1] as usize]
    }

    pub(crate) fn is_reachable(&self, block: BlockId) -> bool {
        self.subtrees[block].1 != 0
    }

    /// A block comes after those that dominate it, and right before those that it dominates.
    pub(crate) fn place(&self, block: BlockId) -> u32 {
        self.subtrees[block].0
    }

    /// Whether every path from the entry to `b` passes `a`. So a block dominates itself, and every
    /// block dominates one that is unreachable.
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let ((first, size), (place, _)) = (self.subtrees[a], self.subtrees[b]);
        !self.is_reachable(b) || (first..first + size).contains(&place)
    }

    /// The reachable blocks, each followed by those that it dominates.
    pub(crate) fn preorder(&self, body: &Body) -> Vec<BlockId> {
        let mut blocks: Vec<_> =
            body.layout.iter().copied().filter(|&block| self.is_reachable(block)).collect();
        blocks.sort_unstable_by_key(|&block| self.subtrees[block].0);
        blocks
    }

    fn build_tree(&mut self, body: &Body) {
        let search = Search::of(body);
        let parents = self.immediate_dominators(&search);
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|vertex| sizes[parents[vertex]] += sizes[vertex]);
        let mut next_child = vec![0; parents.len()];
        for (vertex, &block) in search.blocks.iter().enumerate() {
            let place = next_child[parents[vertex]];
            next_child[parents[vertex]] += sizes[vertex];
            next_child[vertex] = place + 1;
            self.subtrees[block] = (place, sizes[vertex]);
        }
    }

    fn immediate_dominators(&self, search: &Search) -> Vec<usize> {
        let count = search.blocks.len();
        let mut forest = Forest {
            ancestors: search.parents.clone(),
            best: (0..count).collect(),
            semi: (0..count).collect(),
            path: Vec::new(),
        };
        let mut dominators = vec![0; count];
        // The vertices that wait for each semidominator, as linked lists that end in 0.
        let (mut waiting, mut next_waiting) = (vec![0; count], vec![0; count]);
        for vertex in (0..count).rev() {
            let mut waiter = waiting[vertex];
            while waiter != 0 {
                let best = forest.lowest(waiter, vertex);
                dominators[waiter] = if forest.semi[best] < vertex { best } else { vertex };
                waiter = next_waiting[waiter];
            }
            for from in
                self.predecessors(search.blocks[vertex]).iter().filter_map(|&from| search.numbers[from])
            {
                let best = forest.lowest(from, vertex);
                forest.semi[vertex] = forest.semi[vertex].min(forest.semi[best]);
            }
            next_waiting[vertex] = std::mem::replace(&mut waiting[forest.semi[vertex]], vertex);
        }
        for vertex in 1..count {
            if dominators[vertex] != forest.semi[vertex] {
                dominators[vertex] = dominators[dominators[vertex]];
            }
        }
        dominators
    }
}

/// The reachable blocks, numbered depth first.
#[derive(Default)]
struct Search {
    blocks: Vec<BlockId>,
    parents: Vec<usize>,
    numbers: SecondaryMap<BlockId, Option<usize>>,
}

impl Search {
    fn of(body: &Body) -> Self {
        let mut search = Self::default();
        let mut work: Vec<_> = body.layout.first().map(|&entry| (entry, 0)).into_iter().collect();
        while let Some((block, parent)) = work.pop() {
            if search.numbers[block].is_none() {
                let number = search.blocks.len();
                search.numbers[block] = Some(number);
                search.blocks.push(block);
                search.parents.push(parent);
                work.extend(body.successors(block).map(|successor| (successor, number)));
            }
        }
        search
    }
}

/// The part of the search tree that has been processed, with its paths compressed.
struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The vertex with the lowest semidominator on the way up from `vertex`, among those numbered
    /// above `current`; or `vertex` itself if it is not above.
    fn lowest(&mut self, vertex: usize, current: usize) -> usize {
        let mut at = vertex;
        while self.ancestors[at] > current {
            self.path.push(at);
            at = self.ancestors[at];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[vertex]
    }
}
