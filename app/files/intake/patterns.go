package intake

import (
	"strings"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// pattern says which headings stand for a field.
type pattern struct {
	binding
	// headings are divided by commas. Each lists the words that it needs, in any order; "a|b" is either word.
	headings string
	// optional words may stand beside those. Any other makes the heading someone or something else's: BRANCH_NAME.
	optional string
}

// A row's value comes from the column of the lowest rank. Most have the rank 0.
const (
	rankChosen      = -3
	rankTick        = -2
	rankDescription = -1
	rankStandIn     = 1
	rankOfCustomer  = 2
)

const (
	chargedOff = "charged off"

	aboutDate = "date of on at"
	aboutTick = "flag is has code"

	expiry      = " expires|expiry|expiration|expire|exp|expir|until|thru|through"
	aboutExpiry = aboutDate + " valid good id primary customer applicant"
)

func plain(field fieldID) binding   { return binding{field: field} }
func standIn(field fieldID) binding { return binding{field: field, rank: rankStandIn} }

func tick[Meaning ~string](field fieldID, means Meaning) binding {
	return binding{field: field, rank: rankTick, ticked: string(means)}
}

// patterns also holds, as words such as cfna, the names of Jack Henry SilverLake's fields, which spell nothing.
var patterns = append([]pattern{
	{plain(fullName), "name, name on account, account title, alias, cfna 1, cfname", "full whole line"},
	{plain(fullName), "customer, applicant, account holder", ""},
	{binding{field: fullName, spareFor: fullName}, "account name, short|sort|display name, sname, owner", ""},
	{binding{field: fullName, continuesTitle: true},
		"name|title line 2|3|4|5|6, account title|name 2|3|4|5|6", "account"},
	{plain(fullName), "title line 1", "account"},
	{plain(firstName), "first, given, forename, forenames, cffna", "name"},
	{plain(middleName), "middle, mi, cfmna", "name initial init"},
	{plain(lastName), "last, surname, family, cflna", "name"},
	{binding{field: lastName, usage: "maiden"}, "maiden name", ""},
	{plain(suffix), "suffix, generation, cfsfx", "name generational"},
	{plain(company), "company, business, organization, dba, org|entity|trade|firm name, " +
		"business|company|organization|dba name", "business"},

	{plain(houseNumber), "street|house|building number", ""},
	{plain(street), "address, street, line 1, street name, postal address, cfna 2", "address street line full"},
	{plain(street2), "address|street|line 2|3, address line 4|5|6, city state|st, csz, cfna 3",
		"address street line zip"},
	{plain(unit), "unit, apartment, suite", "number suite unit"},
	{plain(city), "city, town, suburb, locality, cfcity", "address name town"},
	{plain(state), "state, st, province, cfstat", "address code province prov abbr abbrev"},
	{plain(zipCode), "zip, postal, zip 5, cfzip", "address code postal"},
	{binding{field: zipCode, spareFor: zipCode}, "zip 4", "address code plus"},

	{plain(document), "document, passport, driver license, dl, lei, duns|npi number, national|state|government id, " +
		"other|trusted id number, social security id", "number id"},
	{plain(phone), "phone, mobile, cell, cfhpho, cfbpho", "number"},
	{plain(email), "email", "address"},
	{plain(dob), "dob, birth date, birthday, born, cfbird, cfbir 6", aboutDate},
	{plain(taxID), "ssn, ss, social, tin, itin, ein, tax|taxpayer id|number, cfssno",
		"number security federal fed tax id ssn tin itin ein"},
	{standIn(taxID), "ssn|tin 4, tax id 4", "last"},

	{plain(sourceName), "source, data source, source system", ""},
	{plain(recordID), "record id", ""},
	{binding{field: recordID, rank: 1}, "record number", ""},
	{binding{field: recordID, rank: 2}, "id", ""},
	{binding{field: recordID, rank: 3}, "unique id", ""},
	{binding{field: recordID, rank: 4, ofCustomer: true}, "customer id", ""},
	{binding{field: recordID, rank: 5, ofCustomer: true}, "customer number", ""},
	{binding{field: recordID, rank: 6, ofCustomer: true}, "client id", ""},
	{binding{field: recordID, rank: 7, ofCustomer: true}, "client number", ""},
	{binding{field: recordID, rank: 8, ofCustomer: true}, "member id", ""},
	{binding{field: recordID, rank: 9, ofCustomer: true}, "member number", ""},
	{binding{field: recordID, rank: 10, ofCustomer: true}, "cif, cfcif", "number"},
	{plain(action), "action, op, operation, change type|code, dsrc action", "record code flag type cdc"},
	{tick(action, deleteAction), "delete, deleted, deleted on|at|date", "record flag is"},

	{plain(accountID), "account, dda number", "id number"},
	{plain(accountType), "account type", ""},
	{standIn(accountType), "account type, product, mj account type", "code type description name"},
	{plain(opened), "opened, open date, datop 6|7", aboutDate},
	{standIn(opened), "contract date", ""},
	{plain(closed), "closed, close date, dtcls 6|7", aboutDate},
	{binding{field: closed, rank: rankStandIn, chargesOff: true}, "charged off date, co date", aboutDate},
	{plain(status), "status", "current account"},
	{binding{field: status, rank: rankDescription}, "status description|name", "current account code"},
	{standIn(status), "status code", "current account"},
	{tick(status, "closed"), "closed|close flag, is closed", "account"},
	{tick(status, chargedOff), "charged off, co flag", aboutTick + " status"},
	{plain(closureReason), "close|closed reason", "for"},
	{binding{field: closureReason, rank: rankDescription}, "close|closed reason description|name", "code"},
	{standIn(closureReason), "close|closed code, charged off reason, co reason", "reason code description"},
	{tick(closureReason, normalise.Fraud), "closed|close fraud", aboutTick + " for"},
	{plain(amountOwed), "owed, owing, amount|balance due, unpaid|loss amount|balance", "amount balance total"},
	{binding{field: amountOwed, chargesOff: true}, "charged off amount|balance, co amount|balance", "total net"},
	{plain(alert), "alert", "type"},
	{tick(alert, normalise.Deceased), "deceased, death, dod, cfddea, cfdde 6", aboutTick + " " + aboutDate +
		" status year notice notified notification reported"},
	{tick(alert, normalise.FraudAlert), "fraud, id|identity theft", "flag is has alert"},
	{tick(alert, normalise.Freeze), "freeze", "flag is has security credit"},
	{plain(expires), "expires, record expires", "on at"},

	{plain(applicantID), "applicant id", ""},
	{binding{field: applicantID, rank: 1}, "applicant number", ""},
	{plain(applicationID), "application id", ""},
	{binding{field: applicationID, rank: 1}, "application number|reference|ref", ""},
	{plain(role), "role", "party applicant account customer holder application code type"},
	{standIn(role), "applicant|holder|signer|ownership|relationship type, account relationship, capacity", "code"},
	{plain(documentType), "document|doc type", "id identity"},
	{standIn(documentType), "id type", "photo government"},
	{plain(documentIssuer), "document|doc|id issuer, issuing state|country|authority", "document doc id"},
	{binding{field: documentIssuer, rank: 1, understood: true}, "dl state|st, driver license state|st", "code"},
	{binding{field: documentIssuer, rank: 2}, "passport country", "issuing code"},
	{plain(bank), "bank, bank name, institution", ""},
	{plain(branch), "branch, branch name|id|code", ""},
	{plain(appliedAt), "applied, application date", aboutDate},
	// A row may date several documents, which is no contradiction.
	{plain(documentExpires), "document|doc|id|identity" + expiry,
		aboutExpiry + " document doc card photo government govt gov state national"},
	{binding{field: documentExpires, rank: 1}, "dl|license" + expiry, aboutExpiry + " driver driving"},
	{binding{field: documentExpires, rank: 2}, "passport" + expiry, aboutExpiry},

	// These are only kept, but it is known what they are.
	{binding{understood: true, saysKind: true},
		"customer|member|client|party|entity|record|cif type, tin|ssn type|code, tax id type|code", "code description"},
	{binding{understood: true}, "tax id country", "code"},
}, ownHeadings()...)

// ownHeadings has every plain field known by its own column, whatever else it is known by.
func ownHeadings() (own []pattern) {
	for field := range record.PlainFields {
		heading := strings.ReplaceAll(field.Field().Column, "_", " ")
		own = append(own, pattern{plain(firstPlain + fieldID(field)), heading, ""})
	}
	return own
}
