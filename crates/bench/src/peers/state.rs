//! The peers' states: three words of 4-bit cards, a walk over all of them, and a dense index.

/// The left stack's position in a state or a view.
pub const LEFT: usize = 0;
/// The middle stack's.
pub const MIDDLE: usize = 1;
/// The right stack's.
pub const RIGHT: usize = 2;

/// One word a stack, with the top card in the lowest four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State([u64; 3]);

impl State {
    /// Every card on the left, 1 on top.
    pub fn goal(cards: u32) -> State {
        State([(0..cards).map(|depth| u64::from(depth + 1) << (4 * depth)).sum(), 0, 0])
    }

    /// The top cards; 0 is an empty stack.
    pub fn view(self) -> [usize; 3] {
        self.0.map(|stack| (stack & 15) as usize)
    }

    /// The state after a move, which must be legal.
    pub fn after(mut self, from: usize, to: usize) -> State {
        let card = self.0[from] & 15;
        self.0[from] >>= 4;
        self.0[to] = self.0[to] << 4 | card;
        self
    }

    /// A number below [`count`]: the rank of the cards in reading order, then the two cuts.
    pub fn index(self, cards: u32) -> usize {
        let [left, middle, right] = self.0;
        let first_cut = height(left);
        let second_cut = first_cut + height(middle);
        let mut unread = left | middle << (4 * first_cut) | right << (4 * second_cut);
        // Nibble c of `smaller` counts the unread cards below card c.
        let (mut rank, mut smaller) = (0, 0xEDCB_A987_6543_2100_u64);
        for radix in (2..cards as usize + 1).rev() {
            let place = 4 * (unread & 15);
            rank = rank * radix + (smaller >> place & 15) as usize;
            smaller -= 0x1111_1111_1111_1110 << place;
            unread >>= 4;
        }
        rank * triangle(cards + 1) + triangle(second_cut) + first_cut as usize
    }
}

/// The number of states, (N+2)!/2.
pub fn count(cards: u32) -> usize {
    (3..=cards as usize + 2).product()
}

/// Visits each state once, by slipping each card in turn into every gap among the smaller ones.
pub fn for_each(cards: u32, mut visit: impl FnMut(State)) {
    fn place(dealt: State, card: u32, cards: u32, visit: &mut impl FnMut(State)) {
        for (stack, &word) in dealt.0.iter().enumerate() {
            for depth in 0..height(word) + 1 {
                let below = word >> (4 * depth);
                let above = word - (below << (4 * depth));
                let mut state = dealt;
                state.0[stack] = (below << 4 | u64::from(card)) << (4 * depth) | above;
                if card == cards { visit(state) } else { place(state, card + 1, cards, visit) }
            }
        }
    }
    place(State([0; 3]), 1, cards, &mut visit);
}

fn height(stack: u64) -> u32 {
    16 - stack.leading_zeros() / 4
}

fn triangle(side: u32) -> usize {
    (side * (side + 1) / 2) as usize
}
