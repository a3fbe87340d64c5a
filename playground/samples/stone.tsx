<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="3" columns="0">
 <tile id="0" type="flagstone"/>
 <tile id="1" type="masonry">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="pool">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
