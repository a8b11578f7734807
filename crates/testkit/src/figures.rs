//! The reference figures in `fixtures/figures.txt`.

/// What is known of one policy for one number of cards.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Figures {
    pub policy: &'static str,
    pub cards: usize,
    /// `every` or `random`, for a policy with choices.
    pub choices: Option<&'static str>,
    pub worst: Option<u64>,
    pub total: Option<u64>,
    pub stuck: u64,
    pub no_move: Option<u64>,
    pub cycles: Option<u64>,
    pub shortest_cycle: Option<u64>,
}

/// Every row of the file.
pub fn figures() -> impl Iterator<Item = Figures> {
    let lines = include_str!("../../../fixtures/figures.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        let number = |at: usize| (words[at] != "-").then(|| words[at].parse().unwrap());
        Figures {
            policy: words[0],
            cards: words[1].parse().unwrap(),
            choices: Some(words[2]).filter(|&word| word != "-"),
            worst: number(3),
            total: number(4),
            stuck: number(5).unwrap(),
            no_move: number(6),
            cycles: number(7),
            shortest_cycle: number(8),
        }
    })
}
