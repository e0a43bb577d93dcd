<object name="__root__" class="weka.experiment.Experiment" primitive="no" array="no" null="no" version="3.9.7">
  <object name="propertyArray" class="weka.classifiers.Classifier" primitive="no" array="yes" null="no">
    <object name="0" class="weka.classifiers.rules.ZeroR" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no" />
    </object>
    <object name="1" class="weka.classifiers.trees.DecisionStump" primitive="no" array="no" null="no">
      <object name="options" class="java.lang.String" primitive="no" array="yes" null="no" />
    </object>
  </object>
  <object name="datasets" class="javax.swing.DefaultListModel" primitive="no" array="no" null="no">
    <object name="0" class="java.io.File" primitive="no" array="no" null="no">diabetes.arff</object>
  </object>
  <object name="runLower" class="int" primitive="yes" array="no" null="no">1</object>
  <object name="runUpper" class="int" primitive="yes" array="no" null="no">1</object>
  <object name="resultProducer" class="weka.experiment.RandomSplitResultProducer" primitive="no" array="no" null="no">
    <object name="options" class="java.lang.String" primitive="no" array="yes" null="no">
      <object name="0" class="java.lang.String" primitive="no" array="no" null="no">-P</object>
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">60</object>
      <object name="2" class="java.lang.String" primitive="no" array="no" null="no">-R</object>
      <object name="3" class="java.lang.String" primitive="no" array="no" null="no">-W</object>
      <object name="4" class="java.lang.String" primitive="no" array="no" null="no">weka.experiment.ClassifierSplitEvaluator</object>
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
      <object name="1" class="java.lang.String" primitive="no" array="no" null="no">ordered.arff</object>
    </object>
  </object>
</object>