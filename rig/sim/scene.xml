<!-- A table with a cube and a bin. The arm is one of the models in rig/kinematics. -->
<mujoco model="rig bench">
  <include file="arm.xml"/>
  <option timestep="0.001666666666666667" integrator="implicitfast" cone="elliptic" impratio="10"/>
  <statistic extent="0.5" center="0.2 0 0.1"/>
  <visual>
    <quality shadowsize="512" offsamples="0" numslices="14" numstacks="4" numquads="1"/>
    <headlight ambient="0.5 0.5 0.5" diffuse="0.42 0.42 0.42" specular="0 0 0"/>
    <map znear="0.02" zfar="8" shadowclip="0.7"/>
  </visual>

  <default>
    <default class="bin"><geom rgba="0.16 0.42 0.82 1"/></default>
  </default>

  <worldbody>
    <!-- Straight down: at a slant, the table shades itself in a shadow map this small. -->
    <light directional="true" pos="0.1 0 1" dir="0 0 -1" diffuse="0.3 0.29 0.27" specular="0 0 0"/>
    <geom name="table" type="plane" size="3 3 0.1" rgba="0.86 0.83 0.78 1" friction="0.6 0.005 0.0001"/>
    <camera name="front" pos="0.55 -0.27 0.4" xyaxes="0.6 0.8 0 -0.424 0.318 0.848" fovy="40"/>

    <body name="bin" mocap="true" pos="0.2 0.15 0" childclass="bin">
      <geom name="bin_floor" pos="0 0 0.0015" size="0.05 0.05 0.0015"/>
      <geom name="bin_wall" pos="0.048 0 0.016" size="0.002 0.05 0.016"/>
      <geom pos="-0.048 0 0.016" size="0.002 0.05 0.016"/>
      <geom pos="0 0.048 0.016" size="0.05 0.002 0.016"/>
      <geom pos="0 -0.048 0.016" size="0.05 0.002 0.016"/>
    </body>

    <body name="cube" pos="0.25 0 0.0125">
      <freejoint name="cube"/>
      <geom name="cube" size="0.0125 0.0125 0.0125" mass="0.02" rgba="0.88 0.15 0.12 1" friction="0.6 0.005 0.0001"/>
    </body>
  </worldbody>
</mujoco>
