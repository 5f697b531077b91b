package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"namesake/app/onfile"
	"namesake/matching/update"
	"namesake/store/stored"
)

// The most that one request may hold.
const (
	MostApplicants = 1000
	MostRecords    = 25_000
)

// Decode reads a body as a pointer to the route's RequestType.
func (r *Route) Decode(body []byte, packed bool) (any, error) {
	if len(body) == 0 {
		body = []byte("{}")
	}
	request := reflect.New(r.RequestType).Interface()
	if put, isPut := request.(*onfile.PutRequest); isPut && packed {
		return put, unpackRecords(body, put)
	}
	// An object of columns has a reader of its own.
	if columns, isColumns := request.(*Columns); isColumns {
		columns.Object = body
		return columns, nil
	}
	if err := refuseLongLists(body); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	// A misspelled key would otherwise change the meaning without a word.
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if _, more := decoder.Token(); err == nil && !errors.Is(more, io.EOF) {
		err = errors.New("there is more after the object")
	}
	if err != nil {
		return nil, Refuse(ErrRequest, "the body cannot be read: %v", err)
	}
	return request, nil
}

// refuseLongLists counts before anything is decoded, since an empty object takes far more memory than text.
func refuseLongLists(body []byte) (err error) {
	limits := map[string]int64{"applicants": MostApplicants, "records": MostRecords}
	gjson.ParseBytes(body).ForEach(func(key, list gjson.Result) bool {
		for things, most := range limits {
			switch {
			case !strings.EqualFold(key.String(), things) || list.Type == gjson.Null:
			case !list.IsArray():
				err = Refuse(ErrRequest, "the body cannot be read: the %s are not a list", things)
			case list.Get("#").Int() > most:
				err = Refuse(ErrTooLarge, "a request may hold at most %d %s", most, things)
			}
		}
		return err == nil
	})
	return err
}

// packedRecords spares a load through a store's holder the cost of JSON.
type packedRecords struct {
	Rows    []packedRow
	Columns []*update.Columns
	Options onfile.PutOptions
}

type packedRow struct {
	_             struct{} `cbor:",toarray"`
	Record        []byte
	Columns       int
	Delete, Again bool
}

// PackRecords returns a request as a body of the media type Packed.
func PackRecords(request *onfile.PutRequest) []byte {
	rows := stored.Each(request.Records, func(row onfile.Row) packedRow {
		encoded := stored.AppendRecord(make([]byte, 0, 256), &row.Record)
		return packedRow{Record: encoded, Columns: row.Columns, Delete: row.Delete, Again: row.Again}
	})
	return stored.Encode(&packedRecords{rows, request.Columns, request.PutOptions})
}

func unpackRecords(body []byte, into *onfile.PutRequest) error {
	var packed packedRecords
	if err := stored.Decode(body, &packed); err != nil {
		return err
	}
	into.Records, into.Columns, into.PutOptions = make([]onfile.Row, len(packed.Rows)), packed.Columns, packed.Options
	for i, row := range packed.Rows {
		r, err := stored.DecodeRecord(row.Record)
		if err != nil {
			return err
		}
		into.Records[i] = onfile.Row{Record: *r, Columns: row.Columns, Delete: row.Delete, Again: row.Again}
	}
	return nil
}
