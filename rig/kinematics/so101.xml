<!-- An SO-101 made of primitives. Joint frames, masses and limits are those of its URDF
     so101_new_calib (TheRobotStudio/SO-ARM100). It faces +x, and its base's underside is at z = 0. -->
<mujoco model="so101">
  <include file="parts.xml"/>
  <worldbody>
    <body name="base" pos="0 0 0.0024" childclass="print">
      <inertial pos="0.0137179 -5.19711e-05 0.0334843" mass="0.147" diaginertia="0.000114686 0.000136117 0.000130364"/>
      <geom pos="0.0215 0 0.0058" size="0.0435 0.04 0.0082"/>
      <geom pos="0.021 0 0.0058" size="0.021 0.055 0.0082"/>
      <geom pos="-0.0055 0 0.042" size="0.0255 0.025 0.028"/>
      <geom class="servo" pos="0.0365 0 0.045" size="0.0165 0.02 0.021"/>
      <body name="shoulder" pos="0.0388353 0 0.0624" euler="3.14159 0 -3.14159">
        <inertial pos="-0.0307604 -1.66727e-05 -0.0252713" mass="0.100006" diaginertia="8.3759e-05 8.10403e-05 2.39783e-05"/>
        <joint name="shoulder_pan" axis="0 0 1" range="-1.91986 1.91986"/>
        <geom pos="-0.0325 0 0.004" size="0.0175 0.023 0.042"/>
        <geom pos="-0.0015 0 0.042" size="0.0135 0.012 0.004"/>
        <geom pos="-0.0015 0 -0.0065" size="0.0135 0.012 0.0035"/>
        <geom class="servo" pos="-0.0305 0 -0.051" size="0.0125 0.02 0.013"/>
        <body name="upper_arm" pos="-0.0303992 -0.0182778 -0.0542" euler="-1.5708 -1.5708 0">
          <inertial pos="-0.0898471 -0.00838224 0.0184089" mass="0.103" diaginertia="4.08002e-05 0.000147318 0.000142487"/>
          <joint name="shoulder_lift" axis="0 0 1" range="-1.74533 1.74533"/>
          <geom class="horn" fromto="0 0 -0.014 0 0 0.055" size="0.008"/>
          <geom pos="-0.012 0 -0.008" size="0.023 0.012 0.005"/>
          <geom pos="-0.012 0 0.046" size="0.023 0.012 0.006"/>
          <geom pos="-0.0825 0 0.019" size="0.0475 0.012 0.027"/>
          <geom class="servo" pos="-0.1125 -0.0155 0.018" size="0.0125 0.0225 0.02"/>
          <body name="lower_arm" pos="-0.11257 -0.028 0" euler="0 0 1.5708">
            <inertial pos="-0.0980701 0.00324376 0.0182831" mass="0.104" diaginertia="2.87438e-05 0.000159844 0.00014529"/>
            <joint name="elbow_flex" axis="0 0 1" range="-1.69 1.69"/>
            <geom class="horn" fromto="0 0 -0.013 0 0 0.053" size="0.008"/>
            <geom pos="-0.012 0 -0.0075" size="0.023 0.012 0.0045"/>
            <geom pos="-0.012 0 0.046" size="0.023 0.012 0.006"/>
            <geom pos="-0.065 0 0.019" size="0.03 0.012 0.027"/>
            <geom pos="-0.107 0.0035 0.02" size="0.012 0.0175 0.028"/>
            <geom class="servo" pos="-0.132 0.0055 0.018" size="0.013 0.0125 0.02"/>
            <body name="wrist" pos="-0.1349 0.0052 0" euler="0 0 -1.5708">
              <inertial pos="-0.000103312 -0.0386143 0.0281156" mass="0.079" diaginertia="3.68263e-05 2.5391e-05 2.1e-05"/>
              <joint name="wrist_flex" axis="0 0 1" range="-1.65806 1.65806"/>
              <geom class="horn" fromto="0 0 -0.01 0 0 0.054" size="0.008"/>
              <geom pos="0 -0.006 -0.006" size="0.012 0.016 0.003"/>
              <geom pos="0 -0.006 0.046" size="0.012 0.016 0.006"/>
              <geom pos="0 -0.028 0.0225" size="0.015 0.006 0.0295"/>
              <geom class="servo" pos="0 -0.0485 0.0305" size="0.015 0.0145 0.0225"/>
              <body name="gripper" pos="0 -0.0611 0.0181" euler="1.5708 0.0486795 3.14159">
                <inertial pos="0.000213627 0.000245138 -0.025187" mass="0.087" diaginertia="2.75087e-05 4.33657e-05 3.45059e-05"/>
                <joint name="wrist_roll" axis="0 0 1" range="-2.74385 2.84121"/>
                <geom pos="-0.0025 0 -0.006" size="0.0315 0.023 0.006"/>
                <geom class="servo" pos="0.0075 0.0005 -0.024" size="0.0225 0.0195 0.012"/>
                <geom pos="-0.025 0 -0.025" size="0.01 0.02 0.013"/>
                <geom pos="-0.0205 0 -0.049" size="0.0085 0.011 0.011"/>
                <geom pos="-0.016 0 -0.071" size="0.006 0.008 0.011"/>
                <geom pos="-0.0125 0 -0.0925" size="0.0025 0.005 0.0105"/>
                <geom name="fixed_pad" class="pad" pos="-0.009 0 -0.092" size="0.001 0.005 0.012"/>
                <geom class="trim" pos="0 0.042 -0.006" size="0.012 0.022 0.002"/>
                <site name="tip" pos="-0.0079 -0.000218121 -0.0981274" euler="0 3.14159 0" group="3"/>
                <camera name="wrist" pos="0.006 0.052 -0.021" xyaxes="1 0 0 0 0.907 -0.42" fovy="66"/>
                <body name="jaw" pos="0.0202 0.0188 -0.0234" euler="1.5708 0 0">
                  <inertial pos="-0.00157495 -0.0300244 0.0192755" mass="0.012" diaginertia="6.61427e-06 1.89032e-06 5.28738e-06"/>
                  <joint name="gripper" axis="0 0 1" range="-0.174533 1.74533"/>
                  <geom class="horn" fromto="0 0 -0.006 0 0 0.044" size="0.008"/>
                  <geom pos="0 -0.008 0.019" size="0.009 0.016 0.023"/>
                  <geom pos="-0.0015 -0.037 0.019" size="0.0075 0.013 0.01"/>
                  <geom pos="-0.005 -0.059 0.019" size="0.005 0.009 0.007"/>
                  <geom pos="-0.0075 -0.0745 0.019" size="0.0025 0.0065 0.005"/>
                  <geom name="moving_pad" class="pad" pos="-0.011 -0.07 0.019" size="0.001 0.012 0.005"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
