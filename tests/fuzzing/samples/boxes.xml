<?xml version="1.0" encoding="utf-8"?>
<dataset name="mine">
  <frame number="0">
    <objectlist>
      <object id="1">
        <box h="90" w="30" xc="120.5" yc="195.5"/>
      </object>
      <object id="2">
        <box h="90" w="30" xc="320.5" yc="196.5"/>
      </object>
    </objectlist>
  </frame>
  <frame number="1">
    <objectlist>
      <object id="1">
        <box h="90" w="30" xc="126.0" yc="195.5"/>
      </object>
      <object id="2">
        <box h="90" w="30" xc="326.0" yc="196.5"/>
      </object>
    </objectlist>
  </frame>
  <frame number="2">
    <objectlist>
      <object id="1">
        <box h="90" w="30" xc="131.5" yc="195.5"/>
      </object>
      <object id="2">
        <box h="90" w="30" xc="331.5" yc="196.5"/>
      </object>
    </objectlist>
  </frame>
</dataset>
