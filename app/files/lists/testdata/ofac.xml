<?xml version="1.0" standalone="yes"?>
<sdnList xmlns="http://tempuri.org/sdnList.xsd">
<publshInformation><Publish_Date>02/03/2026</Publish_Date><Record_Count>3</Record_Count></publshInformation>
<sdnEntry><uid>101</uid><firstName>Viktor</firstName><lastName>BRENKOVAR</lastName><sdnType>Individual</sdnType>
 <programList><program>SDGT</program></programList>
 <idList><id><uid>1</uid><idType>Passport</idType><idNumber>K5837204</idNumber><idCountry>Croatia</idCountry></id>
  <id><uid>2</uid><idType>Gender</idType><idNumber>Male</idNumber></id>
  <id><uid>3</uid><idType>Phone Number</idType><idNumber>385215550143</idNumber></id></idList>
 <akaList><aka><uid>4</uid><type>a.k.a.</type><category>strong</category><lastName>QANTARI</lastName><firstName>Yusuf</firstName></aka>
  <aka><uid>5</uid><type>a.k.a.</type><category>weak</category><lastName>VUKO</lastName></aka></akaList>
 <addressList><address><uid>6</uid><city>Split</city><country>Croatia</country></address></addressList>
 <dateOfBirthList><dateOfBirthItem><uid>7</uid><dateOfBirth>14 Mar 1961</dateOfBirth><mainEntry>true</mainEntry></dateOfBirthItem>
  <dateOfBirthItem><uid>8</uid><dateOfBirth>1975 to 1977</dateOfBirth></dateOfBirthItem></dateOfBirthList></sdnEntry>
<sdnEntry><uid>102</uid><lastName>ORVANE AVIONIKA</lastName><sdnType>Entity</sdnType></sdnEntry>
<sdnEntry><uid>103</uid><lastName>SEA THISTLE</lastName><sdnType>Vessel</sdnType></sdnEntry>
</sdnList>