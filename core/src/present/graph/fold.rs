//! Chooses which vertices get a box. A box holds one vertex or a group, and most vertices are in none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::{Blamed, Family, Overlay, Vertex, is_distinct};
use crate::analysis::Analysis;
use crate::analysis::diff::{Basis, Diff, FATES, Fate};
use crate::present::data::{GraphQuery, NodeKey};
use crate::present::names;
use crate::present::stories::Narrator;

/// About how many boxes can be read without zooming or panning.
const LEGIBLE: usize = 18;
/// How many boxes one expansion adds.
const DOZEN: usize = 12;
/// How many culprits get a box of their own.
const CULPRITS: usize = 4;
/// How many roots an overview names.
const OVERVIEW_ROOTS: usize = 4;
/// How many nodes of a long path are shown at each of its ends.
const PATH_END: usize = 2;
/// How many consecutive locations it takes to share one box.
const RUN: usize = 3;
/// Up to this many nodes, a module is small enough to also show the nodes that refer to the boxes.
const SMALL: usize = 150;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Own(Vertex),
    Group(u32),
}

pub(crate) struct Group {
    pub(crate) key: NodeKey,
    /// The group's vertices. Some may have moved to other boxes since.
    members: Vec<Vertex>,
}

pub(crate) struct Folded<'a> {
    pub(crate) diff: &'a Diff,
    pub(crate) overlay: &'a Overlay,
    pub(crate) holders: Vec<Option<Holder>>,
    /// The vertices that have a box of their own.
    pub(crate) shown: Vec<Vertex>,
    pub(crate) groups: Vec<Group>,
    /// The references on the way from a root to a culprit, through lists.
    pub(crate) causes: HashSet<(Vertex, Vertex)>,
    /// For the roots of an overview, how many of its nodes each leads to first.
    pub(crate) shares: HashMap<Vertex, usize>,
    /// The roots whose nodes have been sorted into groups of their own.
    pub(crate) split: HashSet<Vertex>,
    /// Every version of the nodes in the query's spotlight.
    pub(crate) spotlit: Vec<Vertex>,
}

pub(super) fn fold<'a>(
    analysis: &'a Analysis,
    overlay: &'a Overlay,
    query: &GraphQuery,
    matches: Option<&[Vertex]>,
    culprits: &[Blamed],
) -> Folded<'a> {
    let diff = &analysis.diff;
    let (shown, groups, causes, shares, split, spotlit) = Default::default();
    let holders = vec![None; overlay.items.len()];
    let mut folded = Folded { diff, overlay, holders, shown, groups, causes, shares, split, spotlit };
    match matches {
        Some(matches) => folded.show_matches(matches),
        None if query.overview => folded.show_overview(folded.loose(|_| true)),
        // A fault matters more than the transformations, and those matter more than the losses that they
        // caused.
        None if !analysis.findings.iter().any(|finding| finding.is_fault())
            && folded.show_transformations() =>
        {
            folded.show_culprits(culprits);
            folded
                .show_largest_groups(folded.loose(|vertex| overlay.facts(vertex).fate != Some(Fate::Shared)));
        }
        None => folded.show_what_matters(culprits),
    }
    query.expand.iter().for_each(|key| folded.expand(key));
    let spotlit = query.spotlight.iter().take(DOZEN).filter_map(|key| names::find(diff, key));
    let spotlit = spotlit.flat_map(|item| diff.versions(item)).filter_map(|item| overlay.vertex(diff, item));
    folded.spotlit = spotlit.collect();
    let stepped = query.step.and_then(|step| Narrator::new(analysis).step_subject(step));
    let stepped = stepped.and_then(|item| overlay.vertex(diff, item));
    let revealed = query.reveal.as_deref().and_then(|key| folded.find(key)).into_iter().chain(stepped);
    for vertex in folded.spotlit.clone().into_iter().chain(revealed) {
        if !folded.has_own_box(vertex) {
            folded.show_with_path(vertex);
        }
    }
    folded
}

impl Folded<'_> {
    fn find(&self, key: &str) -> Option<Vertex> {
        self.overlay.vertex(self.diff, names::find(self.diff, key)?)
    }

    pub(crate) fn has_own_box(&self, vertex: Vertex) -> bool {
        self.holders[vertex as usize] == Some(Holder::Own(vertex))
    }

    pub(crate) fn members(&self, group: u32) -> impl Iterator<Item = Vertex> {
        let members = self.groups[group as usize].members.iter().copied();
        members.filter(move |&member| self.holders[member as usize] == Some(Holder::Group(group)))
    }

    pub(super) fn box_count(&self) -> usize {
        self.shown.len() + self.groups.len()
    }

    /// The nodes that are in no box yet, and that are not drawn as edges.
    pub(super) fn loose(&self, is_wanted: impl Fn(Vertex) -> bool) -> Vec<Vertex> {
        let is_loose = |vertex: Vertex| {
            let facts = self.overlay.facts(vertex);
            self.holders[vertex as usize].is_none()
                && !facts.is_list
                && !facts.is_aside
                && facts.family != Family::Root
        };
        self.overlay.vertices().filter(|&vertex| is_loose(vertex) && is_wanted(vertex)).collect()
    }

    fn show_matches(&mut self, matches: &[Vertex]) {
        let mut ranked = matches.to_vec();
        let rank = |fate| FATES.iter().position(|&each| Some(each) == fate).unwrap_or(FATES.len() - 1);
        ranked.sort_by_key(|&vertex| rank(self.overlay.facts(vertex).fate));
        for &vertex in &ranked {
            if self.box_count() < DOZEN {
                self.show_with_path(vertex);
            }
        }
        self.group_by_kind("matches", ranked);
    }

    fn show_what_matters(&mut self, culprits: &[Blamed]) {
        let (diff, overlay) = (self.diff, self.overlay);
        let fate = |vertex| overlay.facts(vertex).fate;
        self.show_culprits(culprits);
        let mut telling = self.loose(|vertex| fate(vertex) != Some(Fate::Shared));
        let is_quiet = telling.is_empty() && self.shown.is_empty();
        let is_small = self.loose(|_| true).len() <= SMALL;
        // A clone treats all functions alike, but an edit can be anywhere.
        let is_uniform = diff.basis != Basis::Structure || is_quiet && diff.roots.is_empty();
        let is_crowded = !is_small || self.runs(&telling).len() > DOZEN;
        if is_uniform && is_crowded && culprits.is_empty() && self.show_portrait() {
            return;
        }
        if is_quiet {
            let roots = diff.roots.iter().filter_map(|change| overlay.vertex(diff, change.root));
            roots.take(OVERVIEW_ROOTS).for_each(|root| self.show(root));
            // No node differs, so show what there is: a small module by its distinct nodes.
            telling = self.loose(|vertex| is_distinct(diff, overlay.item(vertex)));
            if telling.is_empty() || self.runs(&telling).len() > DOZEN {
                telling = self.loose(|_| true);
            }
        }
        let runs = self.runs(&telling);
        if runs.len() <= DOZEN && self.count_with(&runs) <= LEGIBLE {
            runs.into_iter().for_each(|run| self.show_run(run));
        } else if culprits.is_empty() {
            return self.show_overview(telling);
        } else if diff.basis == Basis::Structure {
            self.show_largest_groups(telling);
        }
        // The users of a shared node matter for a clone and for a duplicate. For an edit they are only noise.
        let is_about_sharing = is_quiet
            || diff.basis != Basis::Structure
            || culprits.iter().any(|culprit| fate(culprit.vertex) == Some(Fate::Duplicated));
        if is_about_sharing && is_small {
            self.show_users();
        }
    }

    /// Shows the first few culprits with their paths and twins, and the others in groups.
    fn show_culprits(&mut self, culprits: &[Blamed]) {
        let (diff, overlay) = (self.diff, self.overlay);
        for &culprit in culprits.iter().take(CULPRITS) {
            if self.box_count() >= DOZEN - RUN {
                break;
            }
            let (way, culprit) = (overlay.way_to(culprit), culprit.vertex);
            let stops = way.iter().copied().filter(|&above| !overlay.facts(above).is_list);
            self.causes.extend(stops.clone().zip([culprit].into_iter().chain(stops)));
            self.show_way(culprit, way);
            self.show(culprit);
            if let Some(twin) = diff.twin(overlay.item(culprit)).and_then(|twin| overlay.vertex(diff, twin)) {
                self.show_with_path(twin);
            }
        }
        let nodes = culprits
            .iter()
            .map(|culprit| culprit.vertex)
            .filter(|&culprit| overlay.facts(culprit).family != Family::Root);
        self.group_by_kind("culprits", nodes.collect::<BTreeSet<_>>().into_iter().collect());
    }

    /// Shows the other changes, as far as there is room.
    fn show_largest_groups(&mut self, vertices: Vec<Vertex>) {
        let mut sorts: Vec<Vec<Vertex>> = self.sorted(vertices).into_values().collect();
        sorts.sort_by_key(|members| Reverse(members.len()));
        sorts.truncate(DOZEN.saturating_sub(self.box_count()));
        self.group_by_kind("", sorts.concat());
    }

    /// Each vertex alone, except for the runs of locations that have one root and one fate.
    fn runs(&self, vertices: &[Vertex]) -> Vec<Vec<Vertex>> {
        let (mut runs, mut locations) = (Vec::new(), BTreeMap::<_, Vec<Vertex>>::new());
        for &vertex in vertices {
            match self.overlay.facts(vertex) {
                // Callers only need to know that there are too many.
                _ if runs.len() + locations.len() > SMALL => break,
                facts if facts.family == Family::Location => {
                    locations.entry((facts.owner, facts.fate)).or_default().push(vertex);
                }
                _ => runs.push(vec![vertex]),
            }
        }
        for run in locations.into_values() {
            runs.extend(run.chunks(if run.len() < RUN { 1 } else { run.len() }).map(<[Vertex]>::to_vec));
        }
        runs
    }

    /// About how many boxes there would be with these runs and their paths.
    fn count_with(&self, runs: &[Vec<Vertex>]) -> usize {
        let path = |run: &Vec<Vertex>| self.overlay.ancestors(run[0]).take(3 * PATH_END).chain([run[0]]);
        let all = runs.iter().flat_map(path).chain(self.shown.iter().copied());
        self.groups.len()
            + all.filter(|&vertex| !self.overlay.facts(vertex).is_list).collect::<HashSet<_>>().len()
    }

    fn show_run(&mut self, run: Vec<Vertex>) {
        self.show_path(run[0]);
        self.group_by_kind(&names::key(self.diff, self.overlay.item(self.overlay.facts(run[0]).owner)), run);
    }

    /// Adds what refers to the boxes, and what refers to that, for as long as all of it fits.
    fn show_users(&mut self) {
        let overlay = self.overlay;
        loop {
            let is_user = |&vertex: &Vertex| {
                self.holders[vertex as usize].is_none()
                    && !overlay.facts(vertex).is_list
                    && !overlay.facts(vertex).is_aside
                    && overlay
                        .successors(vertex)
                        .iter()
                        .any(|&target| self.holders[target as usize].is_some())
            };
            let runs = self.runs(&overlay.vertices().filter(is_user).collect::<Vec<_>>());
            if runs.is_empty() || self.count_with(&runs) > LEGIBLE - RUN {
                return;
            }
            runs.into_iter().for_each(|run| self.show_run(run));
        }
    }

    /// The roots that lead to most of `vertices`, and a group for each kind and fate.
    fn show_overview(&mut self, vertices: Vec<Vertex>) {
        vertices
            .iter()
            .for_each(|&vertex| *self.shares.entry(self.overlay.facts(vertex).owner).or_default() += 1);
        let mut roots: Vec<Vertex> = self.shares.keys().copied().collect();
        roots.sort_by_key(|root| (Reverse(self.shares[root]), *root));
        roots.iter().take(OVERVIEW_ROOTS - self.shown.len()).for_each(|&root| self.show(root));
        self.group("group:roots".into(), roots);
        self.group_by_kind("", vertices);
    }

    fn expand(&mut self, key: &str) {
        let overlay = self.overlay;
        let next: Vec<Vertex> = if let Some(group) = self.groups.iter().position(|group| group.key == key) {
            self.members(group as u32).take(DOZEN).collect()
        } else if let Some(vertex) = self.find(key) {
            if !self.has_own_box(vertex) {
                self.show_with_path(vertex);
            }
            let mut hidden = overlay.successors(vertex);
            hidden.retain(|&target| !self.has_own_box(target));
            if overlay.facts(vertex).family == Family::Root && hidden.len() > DOZEN {
                if self.split.insert(vertex) {
                    // Types and the like belong to no one function.
                    let is_its = |node: &Vertex| {
                        let facts = overlay.facts(*node);
                        hidden.contains(node)
                            || facts.owner == vertex && facts.family <= Family::Subprogram && !facts.is_list
                    };
                    self.group_by_kind(key, overlay.vertices().filter(is_its).collect());
                }
                return;
            }
            hidden.into_iter().take(DOZEN).collect()
        } else {
            return;
        };
        next.into_iter().for_each(|vertex| self.show(vertex));
    }

    pub(super) fn show(&mut self, vertex: Vertex) {
        if !self.has_own_box(vertex) {
            self.holders[vertex as usize] = Some(Holder::Own(vertex));
            self.shown.push(vertex);
        }
    }

    fn show_with_path(&mut self, vertex: Vertex) {
        self.show_path(vertex);
        self.show(vertex);
    }

    fn show_path(&mut self, vertex: Vertex) {
        self.show_way(vertex, self.overlay.ancestors(vertex).collect());
    }

    /// Shows a path from a vertex up to a root. The middle of a long one becomes a group.
    fn show_way(&mut self, vertex: Vertex, mut path: Vec<Vertex>) {
        let overlay = self.overlay;
        path.retain(|&above| !overlay.facts(above).is_list);
        if path.len() > 2 * PATH_END {
            let mut middle: Vec<Vertex> = path.drain(PATH_END..path.len() - PATH_END).rev().collect();
            middle.retain(|&above| self.holders[above as usize].is_none());
            self.group(format!("group:path:{}", names::key(self.diff, overlay.item(vertex))), middle);
        }
        path.into_iter().for_each(|above| self.show(above));
    }

    fn sorted(&self, vertices: Vec<Vertex>) -> BTreeMap<(Family, Option<Fate>), Vec<Vertex>> {
        let mut sorts = BTreeMap::<_, Vec<Vertex>>::new();
        for vertex in vertices {
            let facts = self.overlay.facts(vertex);
            sorts.entry((facts.family, facts.fate)).or_default().push(vertex);
        }
        sorts
    }

    pub(super) fn group_by_kind(&mut self, scope: &str, vertices: Vec<Vertex>) {
        for ((family, fate), members) in self.sorted(vertices) {
            self.group(format!("group:{scope}:{family:?}:{}", fate.map_or("", Fate::word)), members);
        }
    }

    /// Makes a group of the members that have no box of their own. A single member gets its own box.
    pub(super) fn group(&mut self, key: NodeKey, mut members: Vec<Vertex>) {
        members.retain(|&member| !self.has_own_box(member));
        let known = self.groups.iter().position(|group| group.key == key);
        if known.is_none() && members.len() <= 1 {
            return members.into_iter().for_each(|only| self.show(only));
        }
        let group = known.unwrap_or_else(|| {
            self.groups.push(Group { key, members: Vec::new() });
            self.groups.len() - 1
        });
        for member in members {
            let holder = Some(Holder::Group(group as u32));
            if std::mem::replace(&mut self.holders[member as usize], holder) != holder {
                self.groups[group].members.push(member);
            }
        }
    }
}
