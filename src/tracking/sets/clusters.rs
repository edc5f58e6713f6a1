//! The connected parts of a graph.

use smallvec::SmallVec;

pub type Indices = SmallVec<[usize; 8]>;

/// For each node, the number of its part. Parts are numbered in order of their first nodes.
pub fn clusters(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> (Indices, usize) {
    let mut parents: Indices = (0..nodes).collect();
    for (a, b) in edges {
        let [a, b] = [a, b].map(|mut node| {
            while parents[node] != node {
                parents[node] = parents[parents[node]];
                node = parents[node];
            }
            node
        });
        parents[a.max(b)] = a.min(b);
    }
    // A parent comes before its child, so it has its number already.
    let mut count = 0;
    for node in 0..nodes {
        let is_root = parents[node] == node;
        parents[node] = if is_root { count } else { parents[parents[node]] };
        count += usize::from(is_root);
    }
    (parents, count)
}
