package record

import "slices"

// Identity says who someone is. Any part may be missing.
type Identity struct {
	Names     []Name    `json:"names,omitempty"`
	Companies []string  `json:"companies,omitempty"`
	BirthDate string    `json:"dob,omitempty"`
	TaxID     string    `json:"tax_id,omitempty"`
	Documents []string  `json:"documents,omitempty"`
	Addresses []Address `json:"addresses,omitempty"`
	Phones    []string  `json:"phones,omitempty"`
	Emails    []string  `json:"emails,omitempty"`
	// DayFirst says that 01/02/2003 is 1 February, in every date of the row.
	DayFirst bool `json:"day_first,omitempty"`
}

// Name is a person's name, written whole or in parts.
type Name struct {
	Full   string `json:"name,omitempty"`
	First  string `json:"first_name,omitempty"`
	Middle string `json:"middle_name,omitempty"`
	Last   string `json:"last_name,omitempty"`
	Suffix string `json:"suffix,omitempty"`
}

// Address is a street line or a whole address, with any parts that came in columns of their own.
type Address struct {
	Line  string `json:"address,omitempty"`
	City  string `json:"city,omitempty"`
	State string `json:"state,omitempty"`
	ZIP   string `json:"zip,omitempty"`
}

// Field describes a part of an identity, for every place that names one.
type Field struct {
	// Column is its heading in files, its flag and its key in JSON.
	Column string
	// Label heads it on a form, and Noun stands for it within a sentence.
	Label, Noun string
	Help        string
	// prefix goes before a value that could not be told from others without it.
	prefix string
}

// The fields that each have a shape of their own.
var (
	NameField      = Field{Column: "name", Label: "Name", Noun: "name", Help: "a person's whole name"}
	CompanyField   = Field{Column: "company", Label: "Company", Noun: "company name", Help: "a company's name"}
	BirthDateField = Field{Column: "dob", Label: "Birth date", Noun: "birth date", Help: "birth date", prefix: "born"}
	TaxIDField     = Field{
		Column: "tax_id", Label: "Tax ID", Noun: "tax ID", Help: "SSN, ITIN or EIN; XXX-XX-1234 is a last four",
	}
	AddressField = Field{Column: "address", Label: "Address", Noun: "address", Help: "a street line or a whole address"}
)

// PlainField is a field whose values are each one text. Files, commands, the form and every way of showing
// a record take such a field from this list. docs/design.md says how to add one.
type PlainField uint8

// The plain fields. Their numbers are not stored.
const (
	Document PlainField = iota
	Phone
	Email
	// PlainFields is how many there are.
	PlainFields
)

var plainFields = [PlainFields]Field{
	Document: {
		Column: "document", Label: "ID document", Noun: "ID number",
		Help: "any other ID number, such as a passport's", prefix: "ID",
	},
	Phone: {Column: "phone", Label: "Phone", Noun: "phone", Help: "phone number"},
	Email: {Column: "email", Label: "Email", Noun: "email", Help: "email address"},
}

// Field describes the field.
func (f PlainField) Field() *Field { return &plainFields[f] }

// List returns where an identity holds a field's values.
func (id *Identity) List(f PlainField) *[]string {
	return [PlainFields]*[]string{Document: &id.Documents, Phone: &id.Phones, Email: &id.Emails}[f]
}

// FieldOf returns the field that has a column, or nil.
func FieldOf(column string) *Field {
	for _, fact := range new(Identity).Facts() {
		if fact.Column == column {
			return fact.Field
		}
	}
	return nil
}

// Equal reports whether two identities were written alike.
func (id *Identity) Equal(other *Identity) bool {
	for field := range PlainFields {
		if !slices.Equal(*id.List(field), *other.List(field)) {
			return false
		}
	}
	return slices.Equal(id.Names, other.Names) && slices.Equal(id.Companies, other.Companies) &&
		slices.Equal(id.Addresses, other.Addresses) &&
		id.BirthDate == other.BirthDate && id.TaxID == other.TaxID && id.DayFirst == other.DayFirst
}
