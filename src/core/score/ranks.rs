//! Numbering the sets of one size, in colexicographic order.

pub struct Binomials(Vec<Vec<usize>>);

impl Binomials {
    pub fn new(variables: usize, largest: usize) -> Self {
        let mut table = vec![vec![1usize; variables + 1]];
        for size in 1..=largest {
            let mut row = vec![0usize; variables + 1];
            (1..=variables)
                .for_each(|n| row[n] = row[n - 1].saturating_add(table[size - 1][n - 1]));
            table.push(row);
        }
        Self(table)
    }

    /// How many sets have this size.
    pub fn sets(&self, size: usize) -> usize {
        self.0[size][self.0[size].len() - 1]
    }

    #[inline(always)]
    pub fn choose(&self, among: usize, size: usize) -> usize {
        self.0[size][among]
    }

    /// `members` must ascend.
    pub fn rank(&self, members: &[usize]) -> usize {
        members.iter().enumerate().map(|(place, &member)| self.0[place + 1][member]).sum()
    }

    pub fn unrank(&self, size: usize, mut rank: usize) -> Vec<usize> {
        let mut members = vec![0; size];
        for place in (0..size).rev() {
            members[place] = self.0[place + 1].partition_point(|&ways| ways <= rank) - 1;
            rank -= self.0[place + 1][members[place]];
        }
        members
    }

    /// The rank of the set without each of its members.
    pub fn subset_ranks(&self, members: &[usize], mut rank: usize, ranks: &mut [usize]) {
        let mut above = 0;
        for (place, &member) in members.iter().enumerate().rev() {
            rank -= self.0[place + 1][member];
            ranks[place] = rank + above;
            above += self.0[place][member];
        }
    }
}

/// Makes `members` the set of the next rank.
pub fn advance(members: &mut [usize]) {
    let mut place = 0;
    while place + 1 < members.len() && members[place] + 1 == members[place + 1] {
        members[place] = place;
        place += 1;
    }
    members[place] += 1;
}

/// Makes `members` the set of the rank before, if there is one.
pub fn retreat(members: &mut [usize]) {
    if let Some(place) = (0..members.len()).find(|&place| members[place] > place) {
        let first = members[place] - 1 - place;
        members[..=place].iter_mut().zip(first..).for_each(|(member, value)| *member = value);
    }
}
