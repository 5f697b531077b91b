<export xmlns="http://eu.europa.ec/fpi/fsd/export" generationDate="2026-02-03T16:47:04.449+02:00">
<sanctionEntity logicalId="13"><regulation regulationType="regulation" programme="UKR"/>
 <subjectType code="person" classificationCode="P"/>
 <nameAlias firstName="Viktor" lastName="Brenkovar" wholeName="Viktor Brenkovar" strong="true" logicalId="1"/>
 <nameAlias firstName="" lastName="" wholeName="Виктор Бренковар" strong="true" logicalId="2"/>
 <birthdate circa="false" calendarType="GREGORIAN" birthdate="1961-03-14" dayOfMonth="14" year="1961"/>
 <birthdate circa="true" calendarType="GREGORIAN" yearRangeFrom="1975" yearRangeTo="1977"/>
 <identification number="K5837204" identificationTypeDescription="National passport"/>
 <address city="Split" countryDescription="CROATIA"/></sanctionEntity>
<sanctionEntity logicalId="14"><regulation programme="UKR"/><subjectType code="enterprise" classificationCode="E"/>
 <nameAlias wholeName="Orvane Avionika" strong="true"/></sanctionEntity></export>