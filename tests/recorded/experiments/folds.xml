<object name="__root__" class="weka.experiment.Experiment" primitive="no" array="no" null="no" version="3.9.7">
  <object name="propertyArray" class="weka.classifiers.Classifier" primitive="no" array="yes" null="no">
    <object name="0" class="weka.classifiers.rules.OneR" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-B</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">6</object>
      </object>
    </object>
    <object name="1" class="weka.classifiers.trees.J48" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-C</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">0.25</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-M</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">3</object>
      </object>
    </object>
    <object name="2" class="weka.classifiers.lazy.IBk" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-K</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">3</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-W</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">0</object>
        <object name="4" class="java.lang.String" primitive="no" array="no" null="no">-A</object>
        <object name="5" class="java.lang.String" primitive="no" array="no" null="no">weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"</object>
      </object>
    </object>
    <object name="3" class="weka.classifiers.rules.PART" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-C</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">0.25</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-M</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">2</object>
      </object>
    </object>
    <object name="4" class="weka.classifiers.trees.REPTree" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-M</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">2</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-V</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">0.001</object>
        <object name="4" class="java.lang.String" primitive="no" array="no" null="no">-N</object>
        <object name="5" class="java.lang.String" primitive="no" array="no" null="no">3</object>
        <object name="6" class="java.lang.String" primitive="no" array="no" null="no">-S</object>
        <object name="7" class="java.lang.String" primitive="no" array="no" null="no">1</object>
        <object name="8" class="java.lang.String" primitive="no" array="no" null="no">-L</object>
        <object name="9" class="java.lang.String" primitive="no" array="no" null="no">-1</object>
        <object name="10" class="java.lang.String" primitive="no" array="no" null="no">-I</object>
        <object name="11" class="java.lang.String" primitive="no" array="no" null="no">0.0</object>
      </object>
    </object>
    <object name="5" class="weka.classifiers.rules.JRip" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-F</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">3</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-N</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">2.0</object>
        <object name="4" class="java.lang.String" primitive="no" array="no" null="no">-O</object>
        <object name="5" class="java.lang.String" primitive="no" array="no" null="no">2</object>
        <object name="6" class="java.lang.String" primitive="no" array="no" null="no">-S</object>
        <object name="7" class="java.lang.String" primitive="no" array="no" null="no">1</object>
      </object>
    </object>
  </object>
  <object name="datasets" class="javax.swing.DefaultListModel" primitive="no" array="no" null="no">
    <object name="0" class="java.io.File" primitive="no" array="no" null="no">iris.arff</object>
    <object name="1" class="java.io.File" primitive="no" array="no" null="no">labor.arff</object>
  </object>
  <object name="runLower" class="int" primitive="yes" array="no" null="no">1</object>
  <object name="runUpper" class="int" primitive="yes" array="no" null="no">3</object>
  <object name="resultProducer" class="weka.experiment.CrossValidationResultProducer" primitive="no" array="no" null="no">
    <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
      <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-X</object>
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">4</object>
      <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-W</object>
      <object name="3" class="java.lang.String" primitive="no" array="no" null="no">weka.experiment.ClassifierSplitEvaluator</object>
    </object>
  </object>
  <object name="usePropertyIterator" class="boolean" primitive="yes" array="no" null="no">true</object>
  <object name="propertyPath" class="weka.experiment.PropertyNode" primitive="no" array="yes" null="no">
    <object name="0" class="weka.experiment.PropertyNode" primitive="no" array="no" null="no">
      <object name="value" class="weka.experiment.ClassifierSplitEvaluator" primitive="no" array="no" null="no">
        <object name="options" class="java.lang.String" primitive="no" array="yes" null="no" />
      </object>
      <object name="parentClass" class="java.lang.String" primitive="no" array="no" null="no">weka.experiment.CrossValidationResultProducer</object>
      <object name="property" class="java.lang.String" primitive="no" array="no" null="no">splitEvaluator</object>
    </object>
    <object name="1" class="weka.experiment.PropertyNode" primitive="no" array="no" null="no">
      <object name="value" class="weka.classifiers.rules.ZeroR" primitive="no" array="no" null="no">
        <object name="options" class="java.lang.String" primitive="no" array="yes" null="no" />
      </object>
      <object name="parentClass" class="java.lang.String" primitive="no" array="no" null="no">weka.experiment.ClassifierSplitEvaluator</object>
      <object name="property" class="java.lang.String" primitive="no" array="no" null="no">classifier</object>
    </object>
  </object>
  <object name="resultListener" class="weka.experiment.InstancesResultListener" primitive="no" array="no" null="no">
    <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
      <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-O</object>
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">folds.arff</object>
    </object>
  </object>
</object>