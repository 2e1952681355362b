<!-- What both arms are made of. Every solid part is a box. -->
<mujoco>
  <compiler angle="radian" eulerseq="XYZ"/>
  <default>
    <geom type="box" solref="0.005 1" solimp="0.95 0.99 0.001"/>
    <!-- A 12 V STS3215: 2.9 N m at a stall and 270 deg/s unloaded, hence the damping. -->
    <joint damping="0.6" armature="0.028" frictionloss="0.04"/>
    <motor ctrlrange="-1 1" gear="2.9"/>
    <!-- In physics the arm meets the table and objects, but not itself: real arms rest on themselves. -->
    <default class="print">
      <geom contype="2" conaffinity="1" rgba="1 0.8 0.14 1"/>
      <default class="servo"><geom rgba="0.13 0.13 0.15 1"/></default>
      <default class="pad"><geom rgba="0.2 0.2 0.22 1" friction="1.2 0.01 0.0001" condim="4"/></default>
      <default class="trim"><geom contype="0" conaffinity="0"/></default>
      <!-- Bulk that the guard keeps clear. It is not drawn, and objects pass through it. -->
      <default class="hull"><geom contype="4" conaffinity="0" group="3"/></default>
      <default class="horn">
        <geom type="cylinder" contype="0" conaffinity="0" rgba="0.78 0.79 0.82 1"/>
      </default>
    </default>
  </default>

  <actuator>
    <motor joint="shoulder_pan"/>
    <motor joint="shoulder_lift"/>
    <motor joint="elbow_flex"/>
    <motor joint="wrist_flex"/>
    <motor joint="wrist_roll"/>
    <motor joint="gripper"/>
  </actuator>
</mujoco>
