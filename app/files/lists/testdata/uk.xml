<Designations><DateGenerated>03/02/2026</DateGenerated>
<Designation><LastUpdated>24/01/2022</LastUpdated><UniqueID>RUS0001</UniqueID>
 <Names><Name><Name6>Vuko</Name6><NameType>Alias</NameType><AliasStrength>Low quality a.k.a</AliasStrength></Name>
  <Name><Name1>Viktor</Name1><Name2>Ivanovich</Name2><Name6>BRENKOVAR</Name6><NameType>Primary Name</NameType></Name></Names>
 <NonLatinNames><NonLatinName><NameNonLatinScript>Виктор Бренковар</NameNonLatinScript></NonLatinName></NonLatinNames>
 <RegimeName>Russia</RegimeName><IndividualEntityShip>Individual</IndividualEntityShip>
 <Addresses><Address><AddressLine1>9 Quay St</AddressLine1><AddressCountry>Croatia</AddressCountry></Address></Addresses>
 <IndividualDetails><Individual><DOBs><DOB>04/03/1961</DOB><DOB>dd/mm/1975</DOB></DOBs>
  <PassportDetails><Passport><PassportNumber>K5837204</PassportNumber></Passport></PassportDetails></Individual></IndividualDetails></Designation>
<Designation><UniqueID>RUS0002</UniqueID><Names><Name><Name6>ORVANE AVIONIKA</Name6></Name></Names>
 <RegimeName>Russia</RegimeName><IndividualEntityShip>Entity</IndividualEntityShip>
 <EntityDetails><Entity><BusinessRegistrationNumbers><BusinessRegistrationNumber>1027700342</BusinessRegistrationNumber>
 </BusinessRegistrationNumbers></Entity></EntityDetails></Designation>
<Designation><UniqueID>RUS0003</UniqueID><IndividualEntityShip>Ship</IndividualEntityShip></Designation>
</Designations>