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
	"namesake/matching/record"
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
	Records [][]byte
	Restore bool
}

// PackRecords returns a request as a body of the media type Packed.
func PackRecords(request *onfile.PutRequest) []byte {
	records := stored.Each(request.Records, func(r record.Record) []byte {
		return stored.AppendRecord(make([]byte, 0, 256), &r)
	})
	return stored.Encode(&packedRecords{records, request.Restore})
}

func unpackRecords(body []byte, into *onfile.PutRequest) error {
	var packed packedRecords
	if err := stored.Decode(body, &packed); err != nil {
		return err
	}
	into.Records, into.Restore = make([]record.Record, len(packed.Records)), packed.Restore
	for i, encoded := range packed.Records {
		r, err := stored.DecodeRecord(encoded)
		if err != nil {
			return err
		}
		into.Records[i] = *r
	}
	return nil
}
