<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="tiles.png" width="256" height="240"/>
 <tile id="0" type="water">
  <animation>
   <frame tileid="0" duration="130"/>
   <frame tileid="1" duration="130"/>
   <frame tileid="2" duration="130"/>
   <frame tileid="3" duration="130"/>
   <frame tileid="4" duration="130"/>
   <frame tileid="5" duration="130"/>
   <frame tileid="6" duration="130"/>
   <frame tileid="7" duration="130"/>
  </animation>
 </tile>
 <tile id="8" type="water">
  <animation>
   <frame tileid="8" duration="130"/>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
   <frame tileid="12" duration="130"/>
   <frame tileid="13" duration="130"/>
   <frame tileid="14" duration="130"/>
   <frame tileid="15" duration="130"/>
  </animation>
 </tile>
 <tile id="16" type="water">
  <animation>
   <frame tileid="16" duration="130"/>
   <frame tileid="17" duration="130"/>
   <frame tileid="18" duration="130"/>
   <frame tileid="19" duration="130"/>
   <frame tileid="20" duration="130"/>
   <frame tileid="21" duration="130"/>
   <frame tileid="22" duration="130"/>
   <frame tileid="23" duration="130"/>
  </animation>
 </tile>
 <tile id="24" type="water">
  <animation>
   <frame tileid="24" duration="130"/>
   <frame tileid="25" duration="130"/>
   <frame tileid="26" duration="130"/>
   <frame tileid="27" duration="130"/>
   <frame tileid="28" duration="130"/>
   <frame tileid="29" duration="130"/>
   <frame tileid="30" duration="130"/>
   <frame tileid="31" duration="130"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="70"/>
   <frame tileid="33" duration="70"/>
   <frame tileid="34" duration="70"/>
   <frame tileid="35" duration="70"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="70"/>
   <frame tileid="37" duration="70"/>
   <frame tileid="38" duration="70"/>
   <frame tileid="39" duration="70"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="100"/>
   <frame tileid="41" duration="100"/>
   <frame tileid="42" duration="100"/>
   <frame tileid="43" duration="100"/>
  </animation>
 </tile>
 <tile id="44">
  <properties>
   <property name="glow" type="color" value="#ffff8a3c"/>
  </properties>
  <animation>
   <frame tileid="44" duration="110"/>
   <frame tileid="45" duration="110"/>
   <frame tileid="46" duration="110"/>
   <frame tileid="47" duration="110"/>
  </animation>
 </tile>
 <tile id="48" type="spark">
  <animation>
   <frame tileid="48" duration="110"/>
   <frame tileid="49" duration="110"/>
   <frame tileid="50" duration="110"/>
   <frame tileid="51" duration="110"/>
   <frame tileid="52" duration="110"/>
   <frame tileid="53" duration="110"/>
  </animation>
 </tile>
 <tile id="54" type="bridge">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="54" duration="140"/>
   <frame tileid="55" duration="140"/>
   <frame tileid="56" duration="140"/>
   <frame tileid="57" duration="140"/>
  </animation>
 </tile>
 <tile id="58" type="unlit bridge"/>
 <tile id="59" type="loose">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60" type="cracked">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61" type="plank">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62" type="plank">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63" type="plank">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="300"/>
   <frame tileid="66" duration="300"/>
   <frame tileid="67" duration="300"/>
   <frame tileid="68" duration="300"/>
  </animation>
 </tile>
 <tile id="69">
  <animation>
   <frame tileid="69" duration="345"/>
   <frame tileid="70" duration="345"/>
   <frame tileid="71" duration="345"/>
   <frame tileid="72" duration="345"/>
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="390"/>
   <frame tileid="74" duration="390"/>
   <frame tileid="75" duration="390"/>
   <frame tileid="76" duration="390"/>
  </animation>
 </tile>
 <tile id="77">
  <animation>
   <frame tileid="77" duration="435"/>
   <frame tileid="78" duration="435"/>
   <frame tileid="79" duration="435"/>
   <frame tileid="80" duration="435"/>
  </animation>
 </tile>
 <tile id="84">
  <properties>
   <property name="glow" type="color" value="#7038b9e0"/>
  </properties>
 </tile>
 <tile id="130" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="131" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="132" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="133" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="134" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="135" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="136" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="137" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="138" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="139" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="140" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="141" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="142" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="143" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="144" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="145" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="146" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="147" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="148" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="149" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="150" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="230" type="water"/>
 <tile id="231" type="water"/>
</tileset>
