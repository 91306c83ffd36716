//! Symmetric matrices and their Cholesky factors.

/// A square matrix, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    size: usize,
    entries: Vec<f64>,
}

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self { size, entries: vec![0.0; size * size] }
    }

    pub fn from_fn(size: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        Self { size, entries: (0..size * size).map(|at| entry(at / size, at % size)).collect() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Adds `weight` v vᵀ to the lower triangle, which is all that [`Cholesky`] reads.
    pub fn add_outer(&mut self, weight: f64, vector: &[f64]) {
        for (row, &value) in vector.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            add_multiple(&mut self[row][..=row], weight * value, vector);
        }
    }
}

impl std::ops::Index<usize> for Matrix {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.entries[row * self.size..][..self.size]
    }
}

impl std::ops::IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.entries[row * self.size..][..self.size]
    }
}

/// Over the length of the shorter.
#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `sum += factor * vector`, over the length of the shorter.
#[inline]
pub fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// A pivot below this is rounding error, in the matrices of standardised columns that are factored here.
pub const LEAST_PIVOT: f64 = 1e-14;

/// The lower triangular L for which L Lᵀ is a symmetric matrix. It grows a row at a time.
#[derive(Clone, Default)]
pub struct Cholesky {
    size: usize,
    /// Row i has i + 1 entries.
    rows: Vec<f64>,
}

impl Cholesky {
    pub fn of(matrix: &Matrix) -> Self {
        let mut factor = Self::default();
        for row in 0..matrix.size() {
            factor.push(|column| matrix[row][column], |pivot| pivot);
        }
        factor
    }

    pub fn clear(&mut self) {
        self.size = 0;
        self.rows.clear();
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.rows[row * (row + 1) / 2..][..=row]
    }

    /// Adds the matrix's next row, given up to its diagonal. Its pivot is the variance that the
    /// earlier rows leave unexplained; `amend` may raise it, and the result is returned.
    pub fn push(&mut self, entry: impl Fn(usize) -> f64, amend: impl FnOnce(f64) -> f64) -> f64 {
        let start = self.rows.len();
        for column in 0..self.size {
            let earlier = self.row(column);
            let value = (entry(column) - dot(&self.rows[start..], earlier)) / earlier[column];
            self.rows.push(value);
        }
        let explained = dot(&self.rows[start..], &self.rows[start..]);
        let pivot = amend(entry(self.size) - explained).max(LEAST_PIVOT);
        self.rows.push(pivot.sqrt());
        self.size += 1;
        pivot
    }

    /// The next of a further row's `entries` in L, from that place's entry in the matrix.
    pub fn next_entry(&self, entries: &[f64], in_matrix: f64) -> f64 {
        let row = self.row(entries.len());
        (in_matrix - dot(entries, row)) / row[entries.len()]
    }

    /// As [`Self::push`], with the row's entries in L and its pivot known.
    pub fn push_row(&mut self, entries: &[f64], pivot: f64) {
        self.rows.extend(entries.iter().copied().chain([pivot.sqrt()]));
        self.size += 1;
    }

    pub fn ln_determinant(&self) -> f64 {
        (0..self.size).map(|row| 2.0 * libm::log(self.row(row)[row])).sum()
    }

    /// Replaces v by L⁻¹ v. A shorter v takes the first rows of L.
    pub fn forward(&self, vector: &mut [f64]) {
        for index in 0..vector.len() {
            let row = self.row(index);
            vector[index] = (vector[index] - dot(&row[..index], vector)) / row[index];
        }
    }

    /// Replaces v by L⁻¹ v, and returns vᵀ (L Lᵀ)⁻¹ v.
    pub fn explained(&self, vector: &mut [f64]) -> f64 {
        self.forward(vector);
        dot(vector, vector)
    }

    /// Replaces v by L⁻ᵀ v. A shorter v takes the first rows of L.
    pub fn backward(&self, vector: &mut [f64]) {
        for index in (0..vector.len()).rev() {
            let row = self.row(index);
            let value = vector[index] / row[index];
            vector[index] = value;
            add_multiple(&mut vector[..index], -value, row);
        }
    }

    /// Replaces v by (L Lᵀ)⁻¹ v.
    pub fn solve(&self, vector: &mut [f64]) {
        self.forward(vector);
        self.backward(vector);
    }
}

#[test]
fn a_small_system_is_solved() {
    let rows = [[4.0, 2.0, 0.0], [2.0, 5.0, 2.0], [0.0, 2.0, 10.0]];
    let factor = Cholesky::of(&Matrix::from_fn(3, |row, column| rows[row][column]));
    let mut vector = [2.0, 1.0, 18.0];
    factor.solve(&mut vector);
    assert!(
        vector.iter().zip([1.0, -1.0, 2.0]).all(|(found, right)| (found - right).abs() < 1e-12)
    );
    assert!((factor.ln_determinant() - libm::log(144.0)).abs() < 1e-12);
}
