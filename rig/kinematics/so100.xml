<!-- An SO-100 made of primitives. Joint frames, inertias and limits are those of its URDF
     (TheRobotStudio/SO-ARM100). It faces +x, and its base's underside is at z = 0. -->
<mujoco model="so100">
  <include file="parts.xml"/>
  <worldbody>
    <body name="base" euler="0 0 1.5707963" childclass="print">
      <inertial pos="0 0 0" mass="1" diaginertia="0.01 0.01 0.01"/>
      <geom pos="0 0.002 0.008" size="0.052 0.036 0.008"/>
      <geom pos="0 0.008 0.042" size="0.026 0.022 0.03"/>
      <geom class="servo" pos="0 -0.033 0.046" size="0.0124 0.0226 0.018"/>
      <geom class="hull" pos="0 -0.05 0.007" size="0.04 0.021 0.007"/>
      <geom class="hull" pos="0 0.001 0.05" size="0.026 0.024 0.033"/>
      <body name="shoulder" pos="0 -0.0452 0.0165" euler="1.57079 0 0">
        <inertial pos="-9.07886e-05 0.0590972 0.031089" mass="0.119226" diaginertia="5.94278e-05 5.89975e-05 3.13712e-05"/>
        <joint name="shoulder_pan" axis="0 1 0" range="-2 2"/>
        <geom pos="0 0.056 0.016" size="0.024 0.005 0.032"/>
        <geom pos="0 0.004 0.016" size="0.024 0.004 0.032"/>
        <geom pos="0 0.04 0.036" size="0.024 0.04 0.014"/>
        <geom class="servo" pos="0 0.092 0.0306" size="0.018 0.0226 0.0124"/>
        <body name="upper_arm" pos="0 0.1025 0.0306" euler="-1.8 0 0">
          <inertial pos="-1.72052e-05 0.0701802 0.00310545" mass="0.162409" diaginertia="0.000213312 0.000167164 7.01522e-05"/>
          <joint name="shoulder_lift" axis="1 0 0" range="0 3.5"/>
          <geom class="horn" fromto="-0.0275 0 0 0.0275 0 0" size="0.008"/>
          <geom class="trim" type="cylinder" fromto="-0.026 0 0 0.026 0 0" size="0.0125"/>
          <geom pos="0.0225 0.03 0" size="0.0035 0.03 0.0125"/>
          <geom pos="-0.0225 0.03 0" size="0.0035 0.03 0.0125"/>
          <geom pos="0 0.088 -0.001" size="0.021 0.04 0.0115"/>
          <geom class="servo" pos="0 0.11257 0.018" size="0.018 0.0124 0.0226"/>
          <body name="lower_arm" pos="0 0.11257 0.028" euler="1.57079 0 0">
            <inertial pos="-0.00339604 0.00137796 0.0768007" mass="0.147968" diaginertia="0.000138803 0.000107748 4.84242e-05"/>
            <joint name="elbow_flex" axis="1 0 0" range="-3.14158 0"/>
            <geom class="horn" fromto="-0.0275 0 0 0.0275 0 0" size="0.008"/>
            <geom class="trim" type="cylinder" fromto="-0.026 0 0 0.026 0 0" size="0.0125"/>
            <geom pos="0.0225 0 0.025" size="0.0035 0.0125 0.025"/>
            <geom pos="-0.0225 0 0.025" size="0.0035 0.0125 0.025"/>
            <geom pos="0 0.002 0.074" size="0.021 0.0135 0.032"/>
            <geom class="servo" pos="0 0.0052 0.124" size="0.018 0.0124 0.0226"/>
            <body name="wrist" pos="0 0.0052 0.1349" euler="-1 0 0">
              <inertial pos="-0.00852653 -0.0352279 -2.34622e-05" mass="0.0661321" diaginertia="3.45403e-05 2.39041e-05 1.94704e-05"/>
              <joint name="wrist_flex" axis="1 0 0" range="-2.5 1.2"/>
              <geom class="horn" fromto="-0.0275 0 0 0.0275 0 0" size="0.008"/>
              <geom class="trim" type="cylinder" fromto="-0.026 0 0 0.026 0 0" size="0.0125"/>
              <geom pos="0.0225 -0.014 0" size="0.0035 0.014 0.0125"/>
              <geom pos="-0.0225 -0.014 0" size="0.0035 0.014 0.0125"/>
              <geom pos="0 -0.024 0" size="0.026 0.005 0.015"/>
              <geom class="servo" pos="-0.008 -0.043 0" size="0.0226 0.015 0.0124"/>
              <geom class="hull" pos="-0.003 -0.0225 0" size="0.031 0.0325 0.012"/>
              <body name="gripper" pos="0 -0.0601 0" euler="0 1.57079 0">
                <inertial pos="0.00552377 -0.0280167 0.000483583" mass="0.0929859" diaginertia="5.03136e-05 4.64098e-05 2.72961e-05"/>
                <joint name="wrist_roll" axis="0 1 0" range="-3.14158 3.14158"/>
                <geom pos="0 -0.006 0" size="0.026 0.005 0.021"/>
                <geom class="servo" pos="-0.008 -0.0244 0" size="0.0226 0.0124 0.016"/>
                <geom class="hull" pos="0.0025 -0.019 0" size="0.0315 0.018 0.023"/>
                <geom class="hull" pos="0.02 -0.05 0" size="0.009 0.013 0.014"/>
                <geom pos="0.021 -0.03 0" size="0.007 0.026 0.016"/>
                <geom pos="0.0165 -0.066 0" size="0.0065 0.014 0.011"/>
                <geom pos="0.0135 -0.092 0" size="0.0035 0.014 0.007"/>
                <geom name="fixed_pad" class="pad" pos="0.009 -0.093 0" size="0.001 0.013 0.007"/>
                <geom class="trim" pos="0 -0.006 0.042" size="0.012 0.002 0.022"/>
                <geom class="trim" pos="-0.004 -0.012 0.058" euler="0.5 0 0" size="0.014 0.005 0.014" rgba="0.13 0.13 0.15 1"/>
                <site name="tip" pos="0.008 -0.097 0" group="3"/>
                <camera name="wrist" pos="-0.006 -0.022 0.052" xyaxes="-1 0 0 0 -0.42 0.907" fovy="66"/>
                <body name="jaw" pos="-0.0202 -0.0244 0" euler="0 3.14158 0">
                  <inertial pos="-0.00161745 -0.0303473 0.000449646" mass="0.0202444" diaginertia="1.11265e-05 8.99651e-06 2.99548e-06"/>
                  <joint name="gripper" axis="0 0 1" range="-0.2 2"/>
                  <geom class="horn" fromto="0 0 -0.022 0 0 0.022" size="0.007"/>
                  <geom class="trim" type="cylinder" fromto="0 0 -0.021 0 0 0.021" size="0.011"/>
                  <geom pos="-0.001 -0.018 0" size="0.008 0.014 0.018"/>
                  <geom pos="-0.004 -0.044 0" size="0.006 0.013 0.011"/>
                  <geom pos="-0.0065 -0.068 0" size="0.0035 0.013 0.007"/>
                  <geom name="moving_pad" class="pad" pos="-0.011 -0.068 0" size="0.001 0.013 0.007"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
