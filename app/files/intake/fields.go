package intake

import (
	"slices"

	"namesake/matching/record"
)

// Field is one of the product's columns. The same table names a file's headings, the flags of
// `namesake match`, the keys of the service's JSON object and the choices in the window.
type Field struct {
	// Name is the column's own heading, such as tax_id.
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
	Group Group  `json:"group"`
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
	// The plain fields of package record come next, in their order.
	firstPlain
)

const (
	document = firstPlain + fieldID(record.Document)
	phone    = firstPlain + fieldID(record.Phone)
	email    = firstPlain + fieldID(record.Email)
)

const (
	dob = firstPlain + fieldID(record.PlainFields) + iota
	taxID
	sourceName
	recordID
	action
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
	documentExpires
	applicationID
	role
	documentType
	documentIssuer
	fieldCount
)

var fields = withPlainFields([fieldCount]Field{
	kept:        {Name: Keep},
	fullName:    identityField(&record.NameField),
	firstName:   {"first_name", "First name", "given name", Identity},
	middleName:  {"middle_name", "Middle name", "middle names or initial", Identity},
	lastName:    {"last_name", "Last name", "surname", Identity},
	suffix:      {"suffix", "Suffix", "Jr, Sr, III and the like", Identity},
	houseNumber: {"house_number", "House number", "house number, where it is apart from the street", Identity},
	street:      identityField(&record.AddressField),
	street2:     {"address_2", "Address, line 2", "the address's second line", Identity},
	unit:        {"unit", "Unit", "apartment or suite", Identity},
	city:        {"city", "City", "city or town", Identity},
	state:       {"state", "State", "state, by name or code", Identity},
	zipCode:     {"zip", "ZIP code", "ZIP or postal code", Identity},
	company:     identityField(&record.CompanyField),
	dob:         identityField(&record.BirthDateField),
	taxID:       identityField(&record.TaxIDField),
	sourceName:  {"source", "Source", "the bank or system that the record comes from", Key},
	recordID:    {"record_id", "Record ID", "the record's ID within its source", Key},
	action:      {"action", "Action", "add, change or delete", Key},
	accountID:   {"account_id", "Account ID", "account number", Account},
	accountType: {"account_type", "Account type", "checking, savings and the like", Account},
	opened:      {"opened", "Opened", "the day the account was opened", Account},
	closed:      {"closed", "Closed", "the day the account was closed", Account},
	status:      {"status", "Status", "open or closed", Account},
	closureReason: {
		"closure_reason", "Closure reason", "customer_request, overdraft, returned_checks or fraud", Account,
	},
	amountOwed:      {"amount_owed", "Amount owed", "what was left unpaid", Account},
	alert:           {"alert", "Alert", "fraud_alert, freeze or deceased", Account},
	expires:         {"expires", "Expires", "the first day on which the record no longer counts", Account},
	applicantID:     {"applicant_id", "Applicant ID", "the ID to repeat in the answer", Application},
	bank:            {"bank", "Bank", "the bank that was applied to", Application},
	branch:          {"branch", "Branch", "the branch that was applied to", Application},
	appliedAt:       {"applied_at", "Applied at", "when the application was made", Application},
	documentExpires: {"document_expires", "Document expires", "the ID document's last valid day", Application},
	applicationID:   {"application_id", "Application ID", "the same for each party to one application", Application},
	role:            {"role", "Role", "holder, joint holder, guardian, owner, controller or signer", Application},
	documentType:    {"document_type", "Document type", "driver's license, passport and the like", Application},
	documentIssuer:  {"document_issuer", "Document issuer", "the state or country that issued it", Application},
})

func identityField(f *record.Field) Field { return Field{f.Column, f.Label, f.Help, Identity} }

func withPlainFields(all [fieldCount]Field) [fieldCount]Field {
	for plain := range record.PlainFields {
		all[firstPlain+fieldID(plain)] = identityField(plain.Field())
	}
	return all
}

// fieldNamed returns the field with exactly this name, or kept.
func fieldNamed(name string) fieldID {
	return fieldID(max(0, slices.IndexFunc(fields[:], func(field Field) bool { return field.Name == name })))
}

// RecordFields lists the columns of a file of records.
func RecordFields() []Field { return fieldsOf(false) }

// ApplicantFields lists the columns of an applicant.
func ApplicantFields() []Field { return append(fieldsOf(true), formerFields...) }

// formerFields are a name and an address, with a usage.
var formerFields = []Field{
	{"former_name", "Former name", "a whole name that the applicant has had", Identity},
	{"previous_address", "Previous address", "a whole address at which the applicant has lived", Identity},
}

// ApplicantField returns the field of an applicant that a heading, such as Date of Birth, stands for.
func ApplicantField(heading string) (_ Field, known bool) {
	field := (&headings{applicants: true}).bind(heading).field
	return fields[field], field != kept
}

// ApplicantColumns says how some headings are read together. Beside a Name, an Owner is someone else, and only kept.
func ApplicantColumns(row []string) []Column {
	return columnsOf((&headings{applicants: true}).bindRow(row))
}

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

func (f fieldID) isID() bool { return f == sourceName || f == applicantID || f.joinsRows() }

// joinsRows says that rows with one value of the field are one thing, so that a rounded value would mix them up.
func (f fieldID) joinsRows() bool { return f == recordID || f == applicationID }

func (f fieldID) isDate() bool { return slices.Contains(dateFields[:], f) }

// isDigits says that a spreadsheet is likely to have taken the field's values for numbers.
func (f fieldID) isDigits() bool {
	return f == taxID || f == zipCode || f == phone || f == houseNumber || f == dob
}
