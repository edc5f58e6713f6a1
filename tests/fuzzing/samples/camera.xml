<?xml version="1.0" encoding="UTF-8"?>
<Camera name="test">
  <Geometry width="800" height="600" dpx="0.01" dpy="0.01"/>
  <Intrinsic focal="8" kappa1="0.004" cx="400" cy="300" sx="1"/>
  <Extrinsic tx="0" ty="0" tz="16000" rx="1.95" ry="0" rz="0"/>
</Camera>
