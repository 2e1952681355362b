<!-- A bare table. rig/sim/scene.py adds what a world's file describes. -->
<mujoco model="rig bench">
  <include file="arm.xml"/>
  <option timestep="0.001666666666666667" integrator="implicitfast" cone="elliptic" impratio="10"/>
  <statistic extent="0.5" center="0.2 0 0.1"/>
  <visual>
    <quality shadowsize="512" offsamples="0" numslices="14" numstacks="4" numquads="1"/>
    <headlight ambient="0.5 0.5 0.5" diffuse="0.42 0.42 0.42" specular="0 0 0"/>
    <map znear="0.02" zfar="8" shadowclip="0.7"/>
  </visual>

  <worldbody>
    <!-- Straight down: at a slant, the table shades itself in a shadow map this small. -->
    <light name="light" directional="true" pos="0.1 0 1" dir="0 0 -1" diffuse="0.3 0.29 0.27" specular="0 0 0"/>
    <geom name="table" type="plane" size="3 3 0.5" group="1" friction="0.6 0.005 0.0001"/>
  </worldbody>
</mujoco>
