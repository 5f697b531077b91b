package intake

// Field is one of the product's columns. The same table names a file's headings, the flags of
// `namesake match`, the keys of the service's JSON object and the choices in the window.
type Field struct {
	// Name is the column's own heading, such as tax_id.
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
	Group Group  `json:"group"`
	// synonyms are the other usual headings, folded, with the most trusted first.
	synonyms string
}

// Group says what a field is about.
type Group string

// The groups of fields. A file needs an Identity column, and a row an Identity value.
const (
	Key         Group = "key"
	Identity    Group = "identity"
	Account     Group = "account"
	Application Group = "application"
)

// Keep stands in for a field's name where a column is to be kept and shown but not matched on.
const Keep = "other"

type fieldID uint8

const (
	kept fieldID = iota
	fullName
	firstName
	middleName
	lastName
	suffix
	houseNumber
	street
	street2
	unit
	city
	state
	zipCode
	company
	document
	phone
	email
	dob
	taxID
	sourceName
	recordID
	accountID
	accountType
	opened
	closed
	status
	closureReason
	amountOwed
	alert
	expires
	applicantID
	bank
	branch
	appliedAt
	fieldCount
)

// customerIDHeadings name the holder and not the row, of which there is one for each of their accounts.
const customerIDHeadings = "customerid customernumber customerno custid clientid clientnumber memberid membernumber cif cifnumber"

var fields = [fieldCount]Field{
	kept: {Name: Keep},
	fullName: {"name", "Name", "a person's whole name", Identity,
		"fullname namefull personname accountholder accountholdername nameonaccount wholename customer applicant aka alias " +
			"accounttitle"},
	firstName: {"first_name", "First name", "given name", Identity,
		"first namefirst givenname givennames given forename forenames fname firstnm christianname"},
	middleName: {"middle_name", "Middle name", "middle names or initial", Identity,
		"middle namemiddle middlenames middleinitial mi mname middlenm"},
	lastName: {"last_name", "Last name", "surname", Identity,
		"last namelast surname familyname family lname lastnm"},
	suffix: {"suffix", "Suffix", "Jr, Sr, III and the like", Identity, "namesuffix generation generationalsuffix"},
	houseNumber: {"house_number", "House number", "house number, where it is apart from the street", Identity,
		"streetnumber streetno houseno buildingnumber"},
	street: {"address", "Address", "a street line or a whole address", Identity,
		"addr addrline1 addressline1 address1 addr1 addressline line1 street street1 streetaddress streetaddress1 " +
			"streetname addrfull fulladdress addressfull postaladdress"},
	street2: {"address_2", "Address, line 2", "the address's second line", Identity,
		"addr2 addrline2 addressline2 line2 street2 streetaddress2 address3 addrline3 addressline3 addrline4 addrline5 addrline6"},
	unit:  {"unit", "Unit", "apartment or suite", Identity, "apt apartment suite aptnumber unitnumber aptsuite aptunit"},
	city:  {"city", "City", "city or town", Identity, "addrcity addresscity town citytown towncity suburb locality cityname"},
	state: {"state", "State", "state, by name or code", Identity, "addrstate addressstate st province stateprovince statecode"},
	zipCode: {"zip", "ZIP code", "ZIP or postal code", Identity,
		"zipcode zip5 zipplus4 postalcode postcode postal addrpostalcode addrzip addresszip addresspostalcode zippostalcode zippostal"},
	company: {"company", "Company", "a company's name", Identity,
		"companyname companies nameorg businessname business organization organisation organizationname " +
			"organisationname orgname entityname dba tradename"},
	document: {"document", "Document", "any other ID number, such as a passport's", Identity,
		"documents documentnumber documentid passport passportnumber passportno driverslicense driverslicence " +
			"driverlicense driverslicensenumber driverslicencenumber driverlicensenumber dlnumber dl nationalid " +
			"nationalidnumber otheridnumber trustedidnumber stateid governmentid leinumber lei dunsnumber npinumber socsecid"},
	phone: {"phone", "Phone", "phone number", Identity,
		"phones phonenumber phoneno phonenum telephone telephonenumber tel mobile mobilenumber mobileno cell cellnumber"},
	email: {"email", "Email", "email address", Identity, "emails emailaddress emailaddr"},
	dob: {"dob", "Birth date", "birth date", Identity,
		"dateofbirth birthdate birthday born birthdt datebirth"},
	taxID: {"tax_id", "Tax ID", "SSN, ITIN or EIN; XXX-XX-1234 is a last four", Identity,
		"ssn ssnnumber socialsecuritynumber socialsecurityno socialsecurity social ss ssno tin itin ein fein taxidnumber " +
			"taxpayerid taxidentificationnumber taxnumber federaltaxid ssntin ssnein ssnitin taxidssn ssntaxid " +
			"ssnlast4 last4ssn ssn4"},
	sourceName: {"source", "Source", "the bank or system that the record comes from", Key, "datasource sourcesystem"},
	recordID: {"record_id", "Record ID", "the record's ID within its source", Key,
		"recordnumber recordno recid id uniqueid " + customerIDHeadings},
	accountID: {"account_id", "Account ID", "account number", Account,
		"accountnumber accountno account acctid acctno acctnumber acctnum acct"},
	accountType: {"account_type", "Account type", "checking, savings and the like", Account, "accttype producttype product"},
	opened: {"opened", "Opened", "the day the account was opened", Account,
		"dateopened opendate openeddate openedon openedat openingdate accountopened accountopendate"},
	closed: {"closed", "Closed", "the day the account was closed", Account,
		"dateclosed closedate closeddate closedon closedat closingdate closuredate accountclosed accountclosedate"},
	status: {"status", "Status", "open or closed", Account, "accountstatus acctstatus statuscode accountstatuscode"},
	closureReason: {"closure_reason", "Closure reason", "customer_request, overdraft, returned_checks or fraud", Account,
		"closereason closedreason closingreason reasonclosed reasonforclosure reasonforclosing closurecode closecode closereasoncode closurereasoncode"},
	amountOwed: {"amount_owed", "Amount owed", "what was left unpaid", Account,
		"owed amountdue balanceowed balancedue amtowed unpaidamount unpaidbalance chargeoffamount chargedoffamount lossamount"},
	alert:       {"alert", "Alert", "fraud_alert, freeze or deceased", Account, "alerts alerttype"},
	expires:     {"expires", "Expires", "the first day on which the record no longer counts", Account, "expireson expiresat recordexpires"},
	applicantID: {"applicant_id", "Applicant ID", "the ID to repeat in the answer", Application, "applicationid applicationnumber applicantnumber"},
	bank:        {"bank", "Bank", "the bank that was applied to", Application, "bankname institution"},
	branch:      {"branch", "Branch", "the branch that was applied to", Application, "branchname branchid branchcode"},
	appliedAt: {"applied_at", "Applied at", "when the application was made", Application,
		"applied appliedon applicationdate dateapplied applieddate"},
}

// RecordFields lists the columns of a file of records.
func RecordFields() []Field { return fieldsOf(false) }

// ApplicantFields lists the columns of an applicant.
func ApplicantFields() []Field { return fieldsOf(true) }

func fieldsOf(applicants bool) []Field {
	var list []Field
	for _, field := range fields[kept+1:] {
		if field.Group.belongsTo(applicants) && (!applicants || field.Group != Key) {
			list = append(list, field)
		}
	}
	return list
}

func (g Group) belongsTo(applicants bool) bool {
	return g != Account && g != Application || applicants == (g == Application)
}

func (f fieldID) isName() bool    { return f >= fullName && f <= suffix }
func (f fieldID) isAddress() bool { return f >= houseNumber && f <= zipCode }
func (f fieldID) isSingle() bool  { return f >= dob }
func (f fieldID) isID() bool      { return f == sourceName || f == recordID || f == applicantID }

func (f fieldID) isDate() bool {
	return f == dob || f == opened || f == closed || f == expires || f == appliedAt
}

// isDigits says that a spreadsheet is likely to have taken the field's values for numbers.
func (f fieldID) isDigits() bool {
	return f == taxID || f == zipCode || f == phone || f == houseNumber || f == dob
}
