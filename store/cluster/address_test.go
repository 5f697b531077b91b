package cluster_test

import (
	"strings"
	"testing"

	"namesake/store/cluster"
	st "namesake/store/storetest"
)

func TestAddresses(t *testing.T) {
	type fields cluster.Address
	for text, want := range map[string]fields{
		"cassandra://db/Namesake": {Hosts: []string{"db:9042"}, Keyspace: "namesake"},
		"cassandra://a:1,[::1]:2/k/?dc=east": {
			Hosts: []string{"a:1", "[::1]:2"}, Keyspace: "k", DataCenter: "east",
		},
		"cassandra://ann@127.0.0.1/k": {Hosts: []string{"127.0.0.1:9042"}, Keyspace: "k", User: "ann"},
		"cassandra://ann@db/k?ca=/a@b&server_name=db2": {
			Hosts: []string{"db:9042"}, Keyspace: "k", User: "ann", TLS: true, CAFile: "/a@b", ServerName: "db2",
		},
		"cassandra://ann@db/k?tls=false": {Hosts: []string{"db:9042"}, Keyspace: "k", User: "ann"},
		"cassandra://db/k?cert=c.pem&key=k.pem": {
			Hosts: []string{"db:9042"}, Keyspace: "k", TLS: true, CertFile: "c.pem", KeyFile: "k.pem",
		},
	} {
		st.Equal(t, text, fields(st.Must(cluster.ParseAddress(text))(t)), want)
	}
	for text, want := range map[string]string{
		"cassandra://ann:hunter2@db/k":       "does not belong",
		"cassandra://db/k?password=hunter2":  "the options",
		"cassandra://ann@db/k":               "unencrypted",
		"cassandra://db":                     "keyspace",
		`cassandra://db/k"; DROP KEYSPACE x`: "keyspace",
		"cassandra:///k":                     "hosts",
		"cassandra://db:port/k":              "hosts",
		"cassandra://db:99999/k":             "hosts",
		"cassandra://db/k?key=k.pem":         "cert=FILE",
		"cassandra://db/k?tls=maybe":         "true or false",
	} {
		_, err := cluster.ParseAddress(text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v, want an error about %q", text, err, want)
		}
	}
}
