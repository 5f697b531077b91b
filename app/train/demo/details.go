package demo

import "namesake/matching/record"

// details are an identity in brief.
type details struct{ name, born, taxID, address, phone, email string }

func (d details) person() record.Identity {
	id := d.unnamed()
	id.Names = []record.Name{{Full: d.name}}
	return id
}

func (d details) withDocument(number string) record.Identity {
	id := d.person()
	id.Documents = []string{number}
	return id
}

func (d details) withTaxID(taxID string) details {
	d.taxID = taxID
	return d
}

func (d details) company() record.Identity {
	id := d.unnamed()
	id.Companies = []string{d.name}
	return id
}

func (d details) unnamed() record.Identity {
	return record.Identity{
		BirthDate: d.born, TaxID: d.taxID,
		Addresses: listed(record.Address{Line: d.address}), Phones: listed(d.phone), Emails: listed(d.email),
	}
}
