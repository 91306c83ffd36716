// The works that a report may cite. It lists only those that its text names. Those behind scores
// and learners come with the catalogue; these are cited by the report's own sentences.

import { REFERENCES } from "../engine/catalogue";

const UAI = "Proceedings of the Conference on Uncertainty in Artificial Intelligence";

/** `cited` is how the text names it. */
const work = (cited: string, authors: string, title: string, source: string) => ({
  cited,
  text: `${authors} (${cited.slice(-4)}). ${title}. ${source}.`,
});

const WORKS = {
  chickering: work(
    "Chickering, 1995",
    "Chickering, D. M.",
    "A transformational characterization of equivalent Bayesian network structures",
    `${UAI}, 87–98`,
  ),
  correia: work(
    "Correia et al., 2019",
    "Correia, A. H. C., de Campos, C. P. and van der Gaag, L. C.",
    "An experimental study of prior dependence in Bayesian network structure learning",
    "International Symposium on Imprecise Probabilities: Theories and Applications, 78–81",
  ),
  friedman: work(
    "Friedman et al., 1999",
    "Friedman, N., Goldszmidt, M. and Wyner, A.",
    "Data analysis with Bayesian networks: A bootstrap approach",
    `${UAI}, 196–205`,
  ),
  hauser: work(
    "Hauser and Bühlmann, 2012",
    "Hauser, A. and Bühlmann, P.",
    "Characterization and greedy learning of interventional Markov equivalence classes of directed acyclic graphs",
    "Journal of Machine Learning Research, 13, 2409–2464",
  ),
  nickell: work(
    "Nickell, 1981",
    "Nickell, S.",
    "Biases in dynamic models with fixed effects",
    "Econometrica, 49(6), 1417–1426",
  ),
  maathuis: work(
    "Maathuis et al., 2009",
    "Maathuis, M. H., Kalisch, M. and Bühlmann, P.",
    "Estimating high-dimensional intervention effects from observational data",
    "The Annals of Statistics, 37(6A), 3133–3164",
  ),
  robins: work(
    "Robins et al., 1994",
    "Robins, J. M., Rotnitzky, A. and Zhao, L. P.",
    "Estimation of regression coefficients when some regressors are not always observed",
    "Journal of the American Statistical Association, 89(427), 846–866",
  ),
  belloni: work(
    "Belloni et al., 2014",
    "Belloni, A., Chernozhukov, V. and Hansen, C.",
    "Inference on treatment effects after selection among high-dimensional controls",
    "The Review of Economic Studies, 81(2), 608–650",
  ),
  vanderweele: work(
    "VanderWeele and Ding, 2017",
    "VanderWeele, T. J. and Ding, P.",
    "Sensitivity analysis in observational research: Introducing the E-value",
    "Annals of Internal Medicine, 167(4), 268–274",
  ),
  cinelli: work(
    "Cinelli and Hazlett, 2020",
    "Cinelli, C. and Hazlett, C.",
    "Making sense of sensitivity: Extending omitted variable bias",
    "Journal of the Royal Statistical Society, Series B, 82(1), 39–67",
  ),
  holm: work(
    "Holm, 1979",
    "Holm, S.",
    "A simple sequentially rejective multiple test procedure",
    "Scandinavian Journal of Statistics, 6(2), 65–70",
  ),
  malone: work(
    "Malone et al., 2015",
    "Malone, B., Järvisalo, M. and Myllymäki, P.",
    "Impact of learning strategies on the quality of Bayesian networks: An empirical evaluation",
    `${UAI}, 562–571`,
  ),
  meek: work(
    "Meek, 1995",
    "Meek, C.",
    "Causal inference and causal explanation with background knowledge",
    `${UAI}, 403–410`,
  ),
  structuralEm: work(
    "Friedman, 1997",
    "Friedman, N.",
    "Learning belief networks in the presence of missing values and hidden variables",
    "Proceedings of the International Conference on Machine Learning, 125–133",
  ),
  westfall: work(
    "Westfall and Young, 1989",
    "Westfall, P. H. and Young, S. S.",
    "p value adjustments for multiple tests in multivariate binomial models",
    "Journal of the American Statistical Association, 84(407), 780–786",
  ),
  tian: work(
    "Tian and He, 2009",
    "Tian, J. and He, R.",
    "Computing posterior probabilities of structural features in Bayesian networks",
    `${UAI}, 538–547`,
  ),
  koller: work(
    "Friedman and Koller, 2003",
    "Friedman, N. and Koller, D.",
    "Being Bayesian about network structure",
    "Machine Learning, 50, 95–125",
  ),
  liao: work(
    "Liao et al., 2019",
    "Liao, Z. A., Sharma, C., Cussens, J. and van Beek, P.",
    "Finding all Bayesian network structures within a factor of optimal",
    "Proceedings of the AAAI Conference on Artificial Intelligence, 33, 7892–7899",
  ),
  elidan: work(
    "Elidan and Gould, 2008",
    "Elidan, G. and Gould, S.",
    "Learning bounded treewidth Bayesian networks",
    "Journal of Machine Learning Research, 9, 2699–2731",
  ),
  nadeau: work(
    "Nadeau and Bengio, 2003",
    "Nadeau, C. and Bengio, Y.",
    "Inference for the generalization error",
    "Machine Learning, 52(3), 239–281",
  ),
};

export function cite(key: keyof typeof WORKS): string {
  return `(${WORKS[key].cited})`;
}

export function referencesIn(methods: string): string[] {
  const all = new Map(
    [...Object.values(WORKS), ...REFERENCES].map(({ cited, text }) => [cited, text]),
  );
  return [...all]
    .flatMap(([cited, text]) => (methods.includes(`(${cited})`) ? text : []))
    .sort(new Intl.Collator("en").compare);
}
