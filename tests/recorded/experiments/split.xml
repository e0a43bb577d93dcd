<object name="__root__" class="weka.experiment.Experiment" primitive="no" array="no" null="no" version="3.9.7">
  <object name="propertyArray" class="weka.classifiers.Classifier" primitive="no" array="yes" null="no">
    <object name="0" class="weka.classifiers.bayes.NaiveBayes" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no" />
    </object>
    <object name="1" class="weka.classifiers.meta.Bagging" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-P</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">100</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-S</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">1</object>
        <object name="4" class="java.lang.String" primitive="no" array="no" null="no">-num-slots</object>
        <object name="5" class="java.lang.String" primitive="no" array="no" null="no">1</object>
        <object name="6" class="java.lang.String" primitive="no" array="no" null="no">-I</object>
        <object name="7" class="java.lang.String" primitive="no" array="no" null="no">3</object>
        <object name="8" class="java.lang.String" primitive="no" array="no" null="no">-W</object>
        <object name="9" class="java.lang.String" primitive="no" array="no" null="no">weka.classifiers.trees.REPTree</object>
        <object name="10" class="java.lang.String" primitive="no" array="no" null="no">--</object>
        <object name="11" class="java.lang.String" primitive="no" array="no" null="no">-M</object>
        <object name="12" class="java.lang.String" primitive="no" array="no" null="no">2</object>
        <object name="13" class="java.lang.String" primitive="no" array="no" null="no">-V</object>
        <object name="14" class="java.lang.String" primitive="no" array="no" null="no">0.001</object>
        <object name="15" class="java.lang.String" primitive="no" array="no" null="no">-N</object>
        <object name="16" class="java.lang.String" primitive="no" array="no" null="no">3</object>
        <object name="17" class="java.lang.String" primitive="no" array="no" null="no">-S</object>
        <object name="18" class="java.lang.String" primitive="no" array="no" null="no">1</object>
        <object name="19" class="java.lang.String" primitive="no" array="no" null="no">-L</object>
        <object name="20" class="java.lang.String" primitive="no" array="no" null="no">-1</object>
        <object name="21" class="java.lang.String" primitive="no" array="no" null="no">-I</object>
        <object name="22" class="java.lang.String" primitive="no" array="no" null="no">0.0</object>
      </object>
    </object>
    <object name="2" class="weka.classifiers.trees.RandomTree" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
        <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-K</object>
        <object name="1" class="java.lang.String" primitive="no" array="no" null="no">0</object>
        <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-M</object>
        <object name="3" class="java.lang.String" primitive="no" array="no" null="no">1.0</object>
        <object name="4" class="java.lang.String" primitive="no" array="no" null="no">-V</object>
        <object name="5" class="java.lang.String" primitive="no" array="no" null="no">0.001</object>
        <object name="6" class="java.lang.String" primitive="no" array="no" null="no">-S</object>
        <object name="7" class="java.lang.String" primitive="no" array="no" null="no">1</object>
      </object>
    </object>
  </object>
  <object name="datasets" class="javax.swing.DefaultListModel" primitive="no" array="no" null="no">
    <object name="0" class="java.io.File" primitive="no" array="no" null="no">glass.arff</object>
    <object name="1" class="java.io.File" primitive="no" array="no" null="no">vote.arff</object>
  </object>
  <object name="runLower" class="int" primitive="yes" array="no" null="no">1</object>
  <object name="runUpper" class="int" primitive="yes" array="no" null="no">3</object>
  <object name="resultProducer" class="weka.experiment.RandomSplitResultProducer" primitive="no" array="no" null="no">
    <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
      <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-P</object>
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">72.5</object>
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
      <object name="parentClass" class="java.lang.String" primitive="no" array="no" null="no">weka.experiment.RandomSplitResultProducer</object>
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
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">split.arff</object>
    </object>
  </object>
</object>