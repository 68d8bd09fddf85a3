//! Graph agreement (Kirschner, Eckle-Kohler and Gurevych 2015): a link earns 1 / n if the other annotator has a path
//! of n links in its place.

use crate::agreement::measure::Mean;
use crate::alignment::Pair;

/// A longer path earns nothing, in place of less than 0.001. So a search never walks a huge graph from end to end.
const LONGEST_PATH: u32 = 1000;

/// How far each side's links between matched units are included in the other's graph.
pub fn inclusions(pair: Pair) -> Option<[f64; 2]> {
    Some([inclusion(pair, 0)?, inclusion(pair, 1)?])
}

fn inclusion(pair: Pair, side: usize) -> Option<f64> {
    let other = pair.sides[1 - side];
    let (mut last_search, mut queue) = (vec![usize::MAX; other.units.len()], Vec::new());
    let ends = pair.sides[side].links.iter().filter_map(|link| pair.alignment.ends(side, link.ends));
    let credits = ends.enumerate().map(|(search, (premise, target))| {
        queue.clear();
        queue.push((premise, 1));
        let mut at = 0;
        while let Some(&(unit, length)) = queue.get(at).filter(|(_, length)| *length <= LONGEST_PATH) {
            if other.link((unit, target)).is_some() {
                return Some(1.0 / f64::from(length));
            }
            let new = other.targets(unit).filter(|&next| std::mem::replace(&mut last_search[next], search) != search);
            queue.extend(new.map(|next| (next, length + 1)));
            at += 1;
        }
        Some(0.0)
    });
    credits.collect::<Mean>().value()
}
