<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilerendersize="grid">
 <tile id="0"><image source="../橙 tile.png"/></tile>
</tileset>
