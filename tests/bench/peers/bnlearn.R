# Times bnlearn with its default settings, and BDeu on categories. See script.mjs for what it prints.

suppressPackageStartupMessages(library(bnlearn))
args <- commandArgs(trailingOnly = TRUE)
on_numbers <- args[2] == "tabu-numbers"
data <- read.csv(args[1],
  colClasses = if (on_numbers) "numeric" else "factor",
  na.strings = if (args[2] == "em") "" else character(), check.names = FALSE
)
limit <- as.integer(args[3])
bdeu <- list(score = "bde", iss = 1, maxp = limit)
learn <- switch(args[2],
  "tabu" = function() tabu(data, score = "bde", iss = 1, maxp = limit),
  "tabu-numbers" = function() tabu(data, maxp = limit),
  "em" = function() structural.em(data, "tabu", bdeu, fit = "bayes"),
  "mmhc" = function() mmhc(data, maximize.args = bdeu),
  "pc" = function() pc.stable(data),
  "chow-liu" = function() chow.liu(data)
)

# Every orientation of a tree away from a root has the same BDeu.
as_dag <- function(network) {
  if (directed(network)) network else cextend(network)
}

cat("ready\n")
for (run in seq_len(as.integer(args[4]))) {
  flush(stdout())
  started <- Sys.time()
  network <- learn()
  seconds <- as.numeric(Sys.time() - started, units = "secs")
  if (args[2] == "pc") {
    cat(sprintf('{"seconds": %.6f}\n', seconds))
  } else if (args[2] %in% c("tabu-numbers", "em")) {
    found <- paste(sprintf('["%s", "%s"]', arcs(network)[, 1], arcs(network)[, 2]), collapse = ", ")
    cat(sprintf('{"seconds": %.6f, "arcs": [%s]}\n', seconds, found))
  } else {
    reached <- score(as_dag(network), data, type = "bde", iss = 1)
    cat(sprintf('{"seconds": %.6f, "score": %.17g}\n', seconds, reached))
  }
}
