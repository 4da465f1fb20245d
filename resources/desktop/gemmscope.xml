<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gemmscope-workspace">
    <comment>gemmscope workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="gemmscope"/>
    <glob pattern="*.gemmscope"/>
  </mime-type>
  <mime-type type="text/x-mlir">
    <comment>MLIR source</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
  </mime-type>
</mime-info>
