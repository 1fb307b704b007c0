<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="128" tileheight="144" tilecount="6" columns="3">
 <image source="scenery.png" width="384" height="288"/>
 <tile id="5" type="beacon"/>
</tileset>
