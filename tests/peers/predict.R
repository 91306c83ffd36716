# Prints bnlearn's probabilities of a target in a table's first rows: row, state and probability.
# The arguments are the table, the target, the number of rows, and the ends of each arc.
suppressMessages(library(bnlearn))
arguments <- commandArgs(TRUE)
data <- read.csv(arguments[1], colClasses = "factor", check.names = FALSE)
network <- empty.graph(names(data))
arcs(network) <- matrix(arguments[-(1:3)], ncol = 2, byrow = TRUE)
fitted <- bn.fit(network, data, method = "bayes", iss = 1)
cases <- head(data, as.integer(arguments[3]))
set.seed(1)
found <- attr(predict(fitted, node = arguments[2], data = cases, method = "bayes-lw", n = 100000, prob = TRUE), "prob")
cat(paste(col(found), rownames(found)[row(found)], found, sep = "\t"), sep = "\n")
