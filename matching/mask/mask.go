// Package mask hides tax IDs wherever they are in a result: in their own field, or typed into any other.
//
// It looks at every text in a value, so a field that is added later is masked without being named here.
package mask

import (
	"reflect"
	"slices"
	"sync"

	"namesake/matching/answer"
	"namesake/matching/record"
)

// Value returns a result with its tax IDs masked. It copies what it changes, since parts may be shared with a cache.
func Value[T any](whole T) T { return masked(whole, false) }

// ForExport is Value, and also masks a record's or an applicant's ID that repeats a tax ID.
// Value leaves those, since every command names a record by its ID.
func ForExport[T any](whole T) T { return masked(whole, true) }

func masked[T any](whole T, ids bool) T {
	root := reflect.ValueOf(&whole).Elem()
	m := masker{root: root, masksIDs: ids}
	if changed, found := m.value(root, freeText); found {
		root.Set(changed)
	}
	return whole
}

type masker struct {
	root     reflect.Value
	masksIDs bool
	// taxIDs are those of the root, once they are needed.
	taxIDs map[string]bool
}

// value returns a masked copy, if there is anything to mask.
func (m *masker) value(v reflect.Value, r rule) (_ reflect.Value, found bool) {
	switch v.Kind() {
	case reflect.String:
		whole := v.String()
		if text := m.text(whole, r); text != whole {
			return reflect.ValueOf(text).Convert(v.Type()), true
		}
	case reflect.Pointer:
		if v.IsNil() {
			break
		}
		if changed, found := m.value(v.Elem(), r); found {
			return copyOf(changed).Addr(), true
		}
	case reflect.Slice:
		return m.elements(v, r)
	case reflect.Struct:
		return m.fields(v)
	}
	return v, false
}

func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (m *masker) elements(v reflect.Value, r rule) (_ reflect.Value, found bool) {
	for i := range v.Len() {
		element, changed := m.value(v.Index(i), r)
		if !changed {
			continue
		}
		if !found {
			v = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
			found = true
		}
		v.Index(i).Set(element)
	}
	return v, found
}

func (m *masker) fields(v reflect.Value) (_ reflect.Value, found bool) {
	for _, f := range fieldsOf(v.Type()) {
		field, changed := m.value(v.Field(f.place), f.ruleIn(v))
		if !changed {
			continue
		}
		if !found {
			v = copyOf(v)
			found = true
		}
		v.Field(f.place).Set(field)
	}
	return v, found
}

// field is one that may hold text.
type field struct {
	place int
	rule  rule
}

var (
	kindsWithText = []reflect.Kind{reflect.String, reflect.Pointer, reflect.Slice, reflect.Struct}
	fieldsByType  sync.Map
)

func fieldsOf(t reflect.Type) []field {
	if known, found := fieldsByType.Load(t); found {
		return known.([]field)
	}
	var fields []field
	for f := range t.Fields() {
		if f.IsExported() && slices.Contains(kindsWithText, f.Type.Kind()) {
			fields = append(fields, field{f.Index[0], ruleOf(t, f.Name)})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

// ruleIn returns the field's rule in a struct, which for a column or a row of a breakdown depends on its heading.
func (f field) ruleIn(parent reflect.Value) rule {
	switch f.rule {
	case byColumn:
		column, _ := reflect.TypeAssert[*record.Column](parent.Addr())
		return ruleOfColumn(*column)
	case byComparedField:
		row, _ := reflect.TypeAssert[*answer.Field](parent.Addr())
		return comparedFieldRules[row.Field]
	}
	return f.rule
}

// collectTaxIDs adds those within a value to a set. It masks them, since those in an answer are masked already.
func collectTaxIDs(v reflect.Value, r rule, into map[string]bool) {
	switch v.Kind() {
	case reflect.String:
		if r == taxID {
			into[record.MaskTaxID(v.String())] = true
		}
	case reflect.Pointer:
		collectTaxIDs(v.Elem(), r, into)
	case reflect.Slice:
		for i := range v.Len() {
			collectTaxIDs(v.Index(i), r, into)
		}
	case reflect.Struct:
		for _, f := range fieldsOf(v.Type()) {
			collectTaxIDs(v.Field(f.place), f.rule, into)
		}
	}
}
