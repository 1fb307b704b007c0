<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="48" tileheight="48" tilecount="18" columns="6">
 <image source="props.png" width="288" height="144"/>
 <tile id="0" type="lantern"/>
 <tile id="1" type="lit lantern">
  <animation>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
  </animation>
 </tile>
 <tile id="5" type="platform"/>
 <tile id="10" type="mushrooms"/>
 <tile id="12" type="fire">
  <animation>
   <frame tileid="12" duration="90"/>
   <frame tileid="13" duration="90"/>
   <frame tileid="14" duration="90"/>
   <frame tileid="15" duration="90"/>
   <frame tileid="16" duration="90"/>
   <frame tileid="17" duration="90"/>
  </animation>
 </tile>
</tileset>
