package record

// Size is about the bytes that the record's values take, in memory or written out. A kept column counts with its
// heading, which is stored with every record and may be far longer than its value.
func (r *Record) Size() int {
	const perText = 16
	a := &r.Account
	size := len(r.Source) + len(r.ID) + len(r.BirthDate) + len(r.TaxID) + len(r.Alert) + len(r.Expires) +
		len(a.ID) + len(a.Type) + len(a.Opened) + len(a.Closed) + len(a.Status) + len(a.ClosureReason) + len(a.AmountOwed)
	for i := range r.Names {
		n := &r.Names[i]
		size += 5*perText + len(n.Full) + len(n.First) + len(n.Middle) + len(n.Last) + len(n.Suffix)
	}
	for i := range r.Addresses {
		address := &r.Addresses[i]
		size += 4*perText + len(address.Line) + len(address.City) + len(address.State) + len(address.ZIP)
	}
	for _, company := range r.Companies {
		size += perText + len(company)
	}
	for field := range PlainFields {
		for _, text := range *r.List(field) {
			size += perText + len(text)
		}
	}
	for _, column := range r.Other {
		size += 2*perText + len(column.Name) + len(column.Value)
	}
	return size
}
