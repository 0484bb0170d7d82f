//! The text outside the gap buffer: chunks of bytes in two splay trees, one on each side of it.
//!
//! A splay tree reaches a chunk near a recent one in constant amortised time. So neither a sweep, nor a pass
//! over scattered matches, nor going back and forth between the two ends gets slower as the text grows.

use super::automaton::State;
use super::outlook::Outlook;
use super::summary::Summary;

/// With its node, a chunk takes 128 bytes.
pub(super) const CHUNK_BYTES: usize = 88;

/// An outlook is twice the size of its chunk, so a very long text goes without.
const MOST_OUTLOOKS: usize = 1 << 17;

pub(super) type Side = usize;
pub(super) const BEFORE: Side = 0;
pub(super) const AFTER: Side = 1;

type Id = u32;
/// The first node stands for the empty tree.
const EMPTY: Id = 0;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    children: [Id; 2],
    tree_summary: Summary,
    tree_length: usize,
    summary: Summary,
    /// The automaton's state before the chunk's first byte.
    state: State,
    length: u32,
}

/// A subtree with its totals, so that they need not be read back from its root.
#[derive(Clone, Copy)]
struct Tree {
    root: Id,
    summary: Summary,
    length: usize,
}

impl Tree {
    #[inline(always)]
    fn at(nodes: &[Node], root: Id) -> Self {
        let node = &nodes[root as usize];
        Self { root, summary: node.tree_summary, length: node.tree_length }
    }

    /// Puts `one` on `side` of `root`, and `other` on its other side.
    #[inline(always)]
    fn join(nodes: &mut [Node], root: Id, side: Side, one: Self, other: Self) -> Self {
        let node = &mut nodes[root as usize];
        (node.children[side & 1], node.children[!side & 1]) = (one.root, other.root);
        node.tree_summary = one.summary.merge(other.summary.merge(node.summary));
        node.tree_length = one.length + other.length + node.length as usize;
        Self { root, summary: node.tree_summary, length: node.tree_length }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    /// The automaton's state before the first byte.
    pub state: State,
    pub summary: Summary,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The first or the last chunk.
    Edge(Side),
    /// The first chunk in which one of these rules matches.
    Holding(Summary),
}

#[derive(Debug)]
pub(super) struct Rope {
    nodes: Vec<Node>,
    /// Apart from the nodes, so that more of the tree stays in the cache.
    bytes: Vec<[u8; CHUNK_BYTES]>,
    /// For the nodes that have one, and valid until their bytes change.
    outlooks: Vec<Outlook>,
    revisions: usize,
    /// Unused nodes, linked through their first child.
    free: Id,
    roots: [Id; 2],
    path: Vec<(Id, Side)>,
}

impl Default for Rope {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            bytes: vec![[0; _]],
            outlooks: Vec::new(),
            revisions: 0,
            free: EMPTY,
            roots: [EMPTY; 2],
            path: Vec::new(),
        }
    }
}

impl Rope {
    #[inline]
    pub fn clear(&mut self) {
        self.nodes.truncate(1);
        self.bytes.truncate(1);
        self.outlooks.clear();
        (self.revisions, self.free, self.roots) = (0, EMPTY, [EMPTY; 2]);
    }

    pub fn reserve(&mut self, chunks: usize) {
        self.nodes.reserve(chunks);
        self.bytes.reserve(chunks);
    }

    #[inline]
    pub fn is_empty(&self, side: Side) -> bool {
        self.roots[side] == EMPTY
    }

    #[inline]
    pub fn length(&self, side: Side) -> usize {
        self.node(self.roots[side]).tree_length
    }

    pub fn summary(&self, side: Side) -> Summary {
        self.node(self.roots[side]).tree_summary
    }

    /// Adds a chunk next to the gap.
    pub fn push(&mut self, side: Side, chunk: Chunk<'_>) {
        let id = match self.free {
            EMPTY => {
                self.nodes.push(Node::default());
                self.bytes.push([0; _]);
                self.nodes.len() as Id - 1
            }
            id => {
                self.free = self.node(id).children[0];
                id
            }
        };
        let node = &mut self.nodes[id as usize];
        (node.state, node.summary, node.length) = (chunk.state, chunk.summary, chunk.bytes.len() as u32);
        self.bytes[id as usize][..chunk.bytes.len()].copy_from_slice(chunk.bytes);
        node.children = [EMPTY; 2];
        self.outlooks.get_mut(id as usize).into_iter().for_each(Outlook::forget);
        self.attach(id, side, self.roots[side]);
        self.roots[side] = id;
    }

    /// The length of the chunk next to the gap, if it can be had without a search.
    pub fn nearest_length(&self, side: Side) -> Option<usize> {
        let root = self.node(self.roots[side]);
        (!self.is_empty(side) && root.children[1 - side] == EMPTY).then_some(root.length as usize)
    }

    /// Like [`Rope::push`], but joins the chunk to its neighbour if the two fit in `most_bytes`.
    pub fn push_joined(&mut self, side: Side, chunk: Chunk<'_>, most_bytes: usize) {
        let id = self.raise_nearest(side);
        let (node, bytes) = (&mut self.nodes[id as usize], &mut self.bytes[id as usize]);
        let (old, new) = (node.length as usize, chunk.bytes.len());
        if id == EMPTY || old + new > most_bytes {
            return self.push(side, chunk);
        }
        if side == BEFORE {
            bytes[old..old + new].copy_from_slice(chunk.bytes);
        } else {
            bytes.copy_within(..old, new);
            bytes[..new].copy_from_slice(chunk.bytes);
            node.state = chunk.state;
        }
        self.outlooks.get_mut(id as usize).into_iter().for_each(Outlook::forget);
        node.length += new as u32;
        node.summary = node.summary.merge(chunk.summary);
        self.total(id);
    }

    /// Takes the chunk next to the gap.
    pub fn pop(&mut self, side: Side) -> Option<Chunk<'_>> {
        let id = self.raise_nearest(side);
        if id == EMPTY {
            return None;
        }
        let node = &mut self.nodes[id as usize];
        self.roots[side] = node.children[side];
        node.children[0] = std::mem::replace(&mut self.free, id);
        Some(self.chunk(id))
    }

    /// Moves the gap to just after the target. The rope must hold the whole text.
    pub fn move_gap(&mut self, target: Target) {
        let mut whole = self.raise_nearest(BEFORE);
        match whole {
            EMPTY => whole = self.roots[AFTER],
            _ => self.attach(whole, AFTER, self.roots[AFTER]),
        }
        let found = self.splay(whole, target);
        self.roots = [found, self.node(found).children[AFTER]];
        self.attach(found, AFTER, EMPTY);
    }

    /// Gives a new summary to each chunk that holds `stale`. A chunk has an outlook if the rope is not too large.
    pub fn revise(&mut self, stale: Summary, mut summarise: impl FnMut(Chunk<'_>, Option<&mut Outlook>) -> Summary) {
        let mut outlooks = std::mem::take(&mut self.outlooks);
        self.revisions += 1;
        if self.revisions > 2 && self.nodes.len() <= MOST_OUTLOOKS {
            outlooks.resize(self.nodes.len(), Outlook::default());
        }
        // Each node is met twice: on the way down, and again when its children are done.
        self.path.clear();
        self.path.extend(self.roots.map(|root| (root, BEFORE)));
        while let Some((id, visit)) = self.path.pop() {
            let node = self.node(id);
            if visit == AFTER {
                if node.summary.holds(stale) {
                    self.nodes[id as usize].summary = summarise(self.chunk(id), outlooks.get_mut(id as usize));
                }
                self.total(id);
            } else if node.tree_summary.holds(stale) {
                let [before, after] = node.children;
                self.path.extend([(id, AFTER), (before, BEFORE), (after, BEFORE)]);
            }
        }
        self.outlooks = outlooks;
    }

    /// Appends one side's bytes to `out`, in order.
    pub fn copy_to(&mut self, side: Side, out: &mut Vec<u8>) {
        self.path.clear();
        let mut id = self.roots[side];
        loop {
            while id != EMPTY {
                self.path.push((id, BEFORE));
                id = self.node(id).children[BEFORE];
            }
            let Some((next, _)) = self.path.pop() else { return };
            out.extend_from_slice(self.chunk(next).bytes);
            id = self.node(next).children[AFTER];
        }
    }

    #[inline(always)]
    fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline(always)]
    fn chunk(&self, id: Id) -> Chunk<'_> {
        let &Node { state, summary, length, .. } = self.node(id);
        Chunk { state, summary, bytes: &self.bytes[id as usize][..length as usize] }
    }

    #[inline(always)]
    fn attach(&mut self, parent: Id, side: Side, child: Id) {
        self.nodes[parent as usize].children[side & 1] = child;
        self.total(parent);
    }

    #[inline(always)]
    fn total(&mut self, id: Id) {
        let [before, after] = self.node(id).children.map(|child| Tree::at(&self.nodes, child));
        Tree::join(&mut self.nodes, id, BEFORE, before, after);
    }

    #[inline(always)]
    fn raise_nearest(&mut self, side: Side) -> Id {
        if self.node(self.roots[side]).children[1 - side] != EMPTY {
            self.roots[side] = self.splay(self.roots[side], Target::Edge(1 - side));
        }
        self.roots[side]
    }

    /// Makes the target the root of the tree at `root`, and returns it.
    fn splay(&mut self, root: Id, target: Target) -> Id {
        self.path.clear();
        let mut found = root;
        loop {
            let node = self.node(found);
            // The way down cannot be predicted, so it is computed and not branched on.
            let (side, is_here) = match target {
                Target::Edge(side) => (side, false),
                Target::Holding(wanted) => {
                    let is_earlier = self.node(node.children[BEFORE]).tree_summary.holds(wanted);
                    (Side::from(!is_earlier), !is_earlier & node.summary.holds(wanted))
                }
            };
            let child = node.children[side & 1];
            if is_here | (child == EMPTY) {
                break;
            }
            self.path.push((found, side));
            found = child;
        }
        if found == root {
            return root;
        }
        // Going back up, each ancestor joins the tree on its own side of the target.
        let nodes = &mut self.nodes[..];
        let mut trees = nodes[found as usize].children.map(|id| Tree::at(nodes, id));
        while let Some((parent, side)) = self.path.pop() {
            let (side, away) = (side & 1, !side & 1);
            let mut outer = Tree::at(nodes, nodes[parent as usize].children[away]);
            // Two moves the same way are rotated, which halves the depth of the path.
            if let Some((grandparent, _)) = self.path.pop_if(|above| above.1 == side) {
                let outermost = Tree::at(nodes, nodes[grandparent as usize].children[away]);
                outer = Tree::join(nodes, grandparent, side, outer, outermost);
            }
            trees[away] = Tree::join(nodes, parent, side, trees[away], outer);
        }
        Tree::join(nodes, found, BEFORE, trees[BEFORE], trees[AFTER]).root
    }
}
