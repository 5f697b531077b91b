package disclosure

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"namesake/app/onfile/loads"
	"namesake/matching/mask"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store/stored"
)

// Values are what a record or an application says. A date is as 2027-03-14, or as it was written if it is no date.
type Values struct {
	Names, Companies, Born, TaxID, Documents, Addresses, Phones, Emails string

	Account, Type, Opened, Closed, Status, Owed, Expires string
	// Reason and Alert are codes where they can be read, such as overdraft and fraud_alert.
	Reason, Alert string
	// Columns are those that matching does not use.
	Columns []record.Column
}

// Record is what one bank has reported of one account.
type Record struct {
	Source, ID string
	Values
	// Shared says that it names someone else as well, and Trimmed that something which may be another's is left out.
	Shared, Trimmed bool
	Earlier         []Version
}

// Version holds the values that a record had until some day, and not after.
type Version struct {
	Until time.Time
	Values
}

func (g *gatherer) addRecords(ctx context.Context) error {
	records := g.OnFile()
	for i := range records {
		r := &records[i]
		shown := Record{Source: r.Source, ID: mask.ForExport(r).ID, Shared: g.isShared(r)}
		shown.Values, shown.Trimmed = g.valuesOfRecord(r)
		versions, _, err := g.versions(ctx, r)
		if err != nil {
			return err
		}
		later := shown.Values
		for _, version := range slices.Backward(versions) {
			was, trimmed := g.valuesOfRecord(&version.Record)
			if changed := was.without(&later); !reflect.ValueOf(changed).IsZero() {
				shown.Earlier = append(shown.Earlier, Version{version.Until.Local(), changed})
			}
			later, shown.Trimmed = was, shown.Trimmed || trimmed
		}
		g.file.Records, g.file.Sources = append(g.file.Records, shown), append(g.file.Sources, r.Source)
	}
	return nil
}

// versions returns a record's earlier versions, oldest first. If its ID was once someone else's, they start when it
// became the consumer's, which is since.
func (g *gatherer) versions(ctx context.Context, r *record.Record) (own []loads.Version, since time.Time, _ error) {
	all, err := loads.Versions(ctx, g.store, []record.Ref{r.Ref()})
	for _, version := range all {
		was := &version.Record
		switch {
		case !was.Equal(&r.Identity) && !g.matches(&g.Examined.Trace.Read(was).Read):
			own, since = nil, version.Until
		case !loads.HasExpired(loads.ExpiryOf(was)):
			own = append(own, version)
		}
	}
	return own, since, err
}

// valuesOfRecord also reports whether it left anything out.
func (o *owner) valuesOfRecord(r *record.Record) (_ Values, trimmed bool) {
	own := *r
	if o.isShared(r) {
		own.Identity = o.ownPart(r)
	}
	if o.othersHold(&own.Identity) {
		own.TaxID = ""
	}
	own.Other = slices.DeleteFunc(slices.Clone(r.Other), func(column record.Column) bool {
		return o.mentionsOthers(column.Name+" "+column.Value, r)
	})
	trimmed = len(own.Other) < len(r.Other) || !own.Equal(&r.Identity)

	v, masked, history := o.valuesOf(&own.Identity), mask.ForExport(&own), normalise.History(r)
	v.Account, v.Type, v.Status = masked.Account.ID, masked.Account.Type, masked.Account.Status
	v.Opened, v.Closed = dayText(history.Opened, masked.Account.Opened), dayText(history.Closed, masked.Account.Closed)
	v.Owed, v.Expires = normalise.ShownRecord(masked).Account.AmountOwed, dayText(normalise.Expiry(r), masked.Expires)
	v.Reason = cmp.Or(string(history.Reason), masked.Account.ClosureReason)
	v.Alert = cmp.Or(string(history.Alert()), masked.Alert)
	for _, column := range masked.Other {
		column.Name, _ = column.UnreadHeading()
		v.Columns = append(v.Columns, column)
	}
	return v, trimmed
}

func (o *owner) valuesOf(id *record.Identity) Values {
	list := func(values []string) string { return words.JoinWith("; ", values...) }
	masked := mask.Value(id)
	born, _ := normalise.ParseBirthDate(id.BirthDate, id.DayFirst) // what cannot be read is shown as written
	v := Values{
		Names: list(stored.Each(masked.Names, record.Name.String)), Companies: list(masked.Companies),
		Born: dayText(born, masked.BirthDate), TaxID: id.TaxID, Documents: list(masked.Documents),
		Addresses: list(stored.Each(masked.Addresses, addressText)), Phones: list(masked.Phones), Emails: list(masked.Emails),
	}
	if o.hideSSN {
		v.TaxID = record.MaskTaxID(id.TaxID)
	}
	return v
}

func dayText(day normalise.Date, written string) string {
	if !day.Known() {
		return written
	}
	return day.Time().Format(time.DateOnly)
}

// without returns the values that some later ones do not repeat.
func (v Values) without(later *Values) Values {
	was, now := reflect.ValueOf(&v).Elem(), reflect.ValueOf(later).Elem()
	for i := range was.NumField() {
		if field := was.Field(i); field.Kind() == reflect.String && field.Equal(now.Field(i)) {
			field.SetZero()
		}
	}
	columns := v.Columns
	v.Columns = nil
	for _, column := range columns {
		if !slices.Contains(later.Columns, column) {
			v.Columns = append(v.Columns, column)
		}
	}
	return v
}
