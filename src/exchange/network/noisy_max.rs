//! A noisy-MAX node as SMILE stores it, written out as a table. Its parameters are net ones (Díez,
//! 1993): the effect of one parent's state with no other cause, not even the leak. The child's last
//! state is the absent one, and the child is the earliest state that any cause gives it.

pub struct NoisyMax {
    /// For each parent in turn, the numbers of its states in the order of their columns.
    pub strengths: Vec<String>,
    /// A distribution of the child for each of those, and then the leak's.
    pub parameters: Vec<f64>,
}

impl NoisyMax {
    /// With the child fastest and the first parent slowest. `arities` are the parents'.
    pub fn table(&self, states: usize, arities: &[usize]) -> Result<Vec<f64>, String> {
        let columns: usize = arities.iter().sum();
        let (found, expected) = (self.parameters.len(), (columns + 1) * states);
        if found != expected {
            return Err(format!("needs {expected} parameters, but has {found}"));
        }
        // The chance that a cause gives this state or a later one. These multiply.
        let tails = |column: usize| -> Vec<f64> {
            let own = &self.parameters[column * states..][..states];
            (0..states).map(|state| own[state..].iter().sum()).collect()
        };
        let (mut rows, mut first) = (vec![tails(columns)], 0);
        for &arity in arities {
            let column_of = |state: usize| {
                let place = self
                    .strengths
                    .iter()
                    .skip(first)
                    .take(arity)
                    .position(|own| *own == state.to_string());
                place
                    .map(|place| tails(first + place))
                    .ok_or("has strengths that do not list each state of each parent")
            };
            let causes: Vec<Vec<f64>> = (0..arity).map(column_of).collect::<Result<_, _>>()?;
            let joined =
                |row: &[f64], cause: &[f64]| row.iter().zip(cause).map(|(a, b)| a * b).collect();
            rows =
                rows.iter().flat_map(|row| causes.iter().map(|cause| joined(row, cause))).collect();
            first += arity;
        }
        let chance =
            |row: &[f64], state: usize| (row[state] - row.get(state + 1).unwrap_or(&0.0)).max(0.0);
        Ok(rows.iter().flat_map(|row| (0..states).map(|state| chance(row, state))).collect())
    }
}
