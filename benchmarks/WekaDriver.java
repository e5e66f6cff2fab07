import java.io.FileReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import weka.attributeSelection.*;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;

/**
 * Asks Weka 3.6 what weka_comparison.py wants to know, and prints one answer on each line.
 *
 * <p>Arguments: a job ("facts", "grid" or "shared-grid"), selectors, learners, then ARFF files.
 * Beside each file lies one named *.folds, with each row's fold.
 */
public class WekaDriver {
    public static void main(String[] args) throws Exception {
        String[] selectors = args[1].split(","), learners = args[2].split(",");
        for (String file : Arrays.copyOfRange(args, 3, args.length)) {
            Instances data = new Instances(new FileReader(file));
            data.setClassIndex(data.numAttributes() - 1);
            if (args[0].equals("facts")) {
                printFacts(data, selectors);
            } else {
                int[] folds = Files.lines(Path.of(file + ".folds")).mapToInt(Integer::parseInt).toArray();
                runGrid(data, folds, selectors, learners, args[0].equals("shared-grid"));
            }
        }
    }

    static void printFacts(Instances data, String[] selectors) throws Exception {
        for (String selector : selectors) {
            String answer = selector.startsWith("cfs")
                    ? Arrays.toString(select(selector, data))
                    : Arrays.toString(scores(selector, data));
            System.out.println(data.relationName() + " " + selector + " " + answer);
        }
        weka.classifiers.trees.J48 tree = new weka.classifiers.trees.J48();
        tree.buildClassifier(data);
        System.out.println(data.relationName() + " c45 " + Arrays.toString(predict(tree, data)));
    }

    /** Unless shared, a selector is fitted for each learner, as AttributeSelectedClassifier does. */
    static void runGrid(Instances data, int[] folds, String[] selectors, String[] learners, boolean shared)
            throws Exception {
        for (int fold = 0; fold <= Arrays.stream(folds).max().getAsInt(); fold++) {
            Instances train = new Instances(data, 0), test = new Instances(data, 0);
            for (int row = 0; row < folds.length; row++) {
                (folds[row] == fold ? test : train).add(data.instance(row));
            }
            for (String selector : selectors) {
                int[] columns = null;
                for (String learner : learners) {
                    columns = shared && columns != null ? columns : select(selector, train);
                    Classifier model = learner(learner);
                    model.buildClassifier(keep(train, columns));
                    System.out.println(data.relationName() + " " + selector + "+" + learner + "/" + fold
                            + " " + Arrays.toString(predict(model, keep(test, columns))));
                }
            }
        }
    }

    static double[] predict(Classifier model, Instances rows) throws Exception {
        double[] chances = new double[rows.numInstances()];
        for (int row = 0; row < chances.length; row++) {
            chances[row] = model.distributionForInstance(rows.instance(row))[1];
        }
        return chances;
    }

    static Instances keep(Instances data, int[] columns) throws Exception {
        int[] withLabel = Arrays.copyOf(columns, columns.length + 1);
        withLabel[columns.length] = data.classIndex();
        Remove filter = new Remove();
        filter.setAttributeIndicesArray(withLabel);
        filter.setInvertSelection(true);
        filter.setInputFormat(data);
        return Filter.useFilter(data, filter);
    }

    static int[] select(String selector, Instances data) throws Exception {
        int width = data.numAttributes() - 1;
        if (selector.equals("none")) {
            return java.util.stream.IntStream.range(0, width).toArray();
        }
        if (selector.startsWith("cfs")) {
            CfsSubsetEval merit = new CfsSubsetEval();
            merit.setLocallyPredictive(!selector.equals("cfs-plain"));
            merit.buildEvaluator(data);
            ASSearch search = selector.equals("cfs-greedy") ? new GreedyStepwise() : new BestFirst();
            return merit.postProcess(search.search(merit, data));
        }
        double[] scores = scores(selector, data);
        int[] best = Utils.stableSort(Arrays.stream(scores).map(score -> -score).toArray());
        return Arrays.stream(best).limit((int) Math.ceil(Utils.log2(width)))
                .filter(column -> column == best[0] || scores[column] > 0.02).sorted().toArray();
    }

    static double[] scores(String selector, Instances data) throws Exception {
        ASEvaluation ranker = switch (selector) {
            case "ig" -> new InfoGainAttributeEval();
            case "gr" -> new GainRatioAttributeEval();
            case "su" -> new SymmetricalUncertAttributeEval();
            case "chi2" -> new ChiSquaredAttributeEval();
            default -> new ReliefFAttributeEval();
        };
        if (ranker instanceof ReliefFAttributeEval relief) {
            relief.setWeightByDistance(selector.equals("relieff-weighted"));
        }
        ranker.buildEvaluator(data);
        double[] scores = new double[data.numAttributes() - 1];
        for (int column = 0; column < scores.length; column++) {
            scores[column] = ((AttributeEvaluator) ranker).evaluateAttribute(column);
        }
        return scores;
    }

    static Classifier learner(String name) throws Exception {
        String[] command = (switch (name) {
            case "nb" -> "bayes.NaiveBayes";
            case "lr" -> "functions.Logistic";
            case "knn" -> "lazy.IBk";
            case "c45" -> "trees.J48";
            case "reptree" -> "trees.REPTree";
            case "logitboost" -> "meta.LogitBoost";
            case "rf" -> "trees.RandomForest -I 100";
            default -> throw new IllegalArgumentException(name);
        }).split(" ");
        return Classifier.forName(
                "weka.classifiers." + command[0], Arrays.copyOfRange(command, 1, command.length));
    }
}
