<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-arff">
    <comment>ARFF data</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.arff"/>
  </mime-type>
  <mime-type type="application/x-pukeko-workspace">
    <comment>Pukeko workspace</comment>
    <icon name="pukeko"/>
    <glob pattern="*.pukeko"/>
  </mime-type>
</mime-info>
