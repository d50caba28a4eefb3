package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/bench/rig"
)

// The databases to which each kind of node has rights, as docs/operations.md lists them.
var (
	searchDatabases = []string{"system", "dictionary", "seatpool"}
	sellDatabases   = append([]string{"remainpool", "orderpool", "pickuppool", "traveller", "account", "outbox", "rollover"}, searchDatabases...)
)

const setUpLimit = 2 * time.Minute

// deployment is a MongoDB on loopback, with authentication on.
type deployment struct {
	*lab
	cleanups      *cleanups
	dir, password string
	members       []*member // those that clients connect to
	options       string    // of its URIs
	sharded       bool
	root          *mongo.Client
}

type member struct {
	*rig.Process
	address, log string
	command      []string
}

func (m *member) start() (err error) {
	m.Process, err = rig.Start(exec.Command(m.command[0], m.command[1:]...), m.log)
	return err
}

func (l *lab) newDeployment(c *cleanups) (_ *deployment, err error) {
	d := &deployment{lab: l, cleanups: c, password: rand.Text()}
	if d.dir, err = os.MkdirTemp(l.dir, "mongodb"); err != nil {
		return nil, err
	}
	c.add(func() { _ = os.RemoveAll(filepath.Join(d.dir, "data")) }) // the logs stay
	return d, os.WriteFile(filepath.Join(d.dir, "key"), []byte(rand.Text()), 0o600)
}

// replicaSet starts one with MongoDB's default election timeout, unless the run is short.
func (l *lab) replicaSet(ctx context.Context, c *cleanups, size int) (*deployment, error) {
	d, err := l.newDeployment(c)
	if err != nil {
		return nil, err
	}
	if d.members, err = d.startSet(ctx, "set", size); err != nil {
		return nil, err
	}
	d.options = "replicaSet=set"
	return d, d.addRoot(ctx)
}

// shardedCluster starts a config server, two shards and a mongos.
func (l *lab) shardedCluster(ctx context.Context, c *cleanups) (*deployment, error) {
	d, err := l.newDeployment(c)
	if err != nil {
		return nil, err
	}
	var sets []string
	for i, role := range []string{"--configsvr", "--shardsvr", "--shardsvr"} {
		name := fmt.Sprint("set", i)
		members, err := d.startSet(ctx, name, 1, role)
		if err != nil {
			return nil, err
		}
		sets = append(sets, name+"/"+members[0].address)
	}
	router, err := d.launch("mongos", filepath.Join(filepath.Dir(l.mongod), "mongos"), "--configdb", sets[0])
	if err != nil {
		return nil, err
	}
	d.members, d.sharded = []*member{router}, true
	err = d.addRoot(ctx)
	for _, set := range sets[1:] {
		if err == nil {
			err = admin(ctx, d.root, "addShard", set)
		}
	}
	return d, err
}

func (d *deployment) launch(name string, command ...string) (*member, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(address)
	m := &member{address: address, log: filepath.Join(d.dir, name+".log")}
	command = append(command, "--bind_ip", host, "--port", port, "--nounixsocket", "--keyFile", filepath.Join(d.dir, "key"),
		"--quiet", "--slowOpSampleRate", "0", "--setParameter", "diagnosticDataCollectionEnabled=false")
	m.command = command
	if err := m.start(); err != nil {
		return nil, err
	}
	d.cleanups.add(func() { m.Kill() }) // whichever process it is by then
	return m, nil
}

func (d *deployment) startSet(ctx context.Context, name string, size int, flags ...string) (members []*member, err error) {
	cache := "2" // GiB
	if size == 1 && len(flags) == 0 {
		cache = "8" // it is the only server, and its evictions would blur the rates
	}
	var hosts []bson.M
	for i := range size {
		id := fmt.Sprint(name, "-", i)
		data := filepath.Join(d.dir, "data", id)
		if err := os.MkdirAll(data, 0o700); err != nil {
			return nil, err
		}
		m, err := d.launch(id, append([]string{d.mongod, "--dbpath", data, "--replSet", name, "--oplogSize", "1024",
			"--wiredTigerCacheSizeGB", cache, "--setParameter", "minSnapshotHistoryWindowInSeconds=30"}, flags...)...)
		if err != nil {
			return nil, err
		}
		members, hosts = append(members, m), append(hosts, bson.M{"_id": i, "host": m.address})
	}
	config := bson.M{"_id": name, "members": hosts}
	if d.short {
		config["settings"] = bson.M{"electionTimeoutMillis": 3000, "heartbeatIntervalMillis": 500}
	}
	client, err := d.connect("mongodb://" + members[0].address + "/?directConnection=true")
	if err != nil {
		return nil, err
	}
	return members, eventually(ctx, setUpLimit, func() error { return admin(ctx, client, "replSetInitiate", config) })
}

func (d *deployment) connect(uri string) (*mongo.Client, error) {
	client, err := mongo.Connect(options.Client().ApplyURI(uri).SetHeartbeatInterval(time.Second))
	if err == nil {
		d.cleanups.add(func() {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			_ = client.Disconnect(ctx) // its server is about to be killed
		})
	}
	return client, err
}

// addRoot makes the first user, which MongoDB lets anyone on loopback do.
func (d *deployment) addRoot(ctx context.Context) error {
	anyone, err := d.connect(strings.Replace(d.uri("root"), "root:"+d.password+"@", "", 1))
	if err != nil {
		return err
	}
	if err := eventually(ctx, setUpLimit, func() error { return d.addUser(ctx, anyone, "root", bson.A{"root"}) }); err != nil {
		return err
	}
	d.root, err = d.connect(d.uri("root"))
	return err
}

func (d *deployment) addUser(ctx context.Context, by *mongo.Client, name string, roles bson.A) error {
	return admin(ctx, by, "createUser", name, bson.E{Key: "pwd", Value: d.password}, bson.E{Key: "roles", Value: roles})
}

// addUsers makes PREFIX-sell and PREFIX-search, with no more than the documented rights.
func (d *deployment) addUsers(ctx context.Context, prefix string) error {
	roles := func(role string, databases []string) (list bson.A) {
		for _, name := range databases {
			list = append(list, bson.M{"role": role, "db": prefix + "_" + name})
		}
		return list
	}
	sell := roles("readWrite", sellDatabases)
	if d.sharded {
		sell = append(sell, "clusterManager", "clusterMonitor")
	}
	return errors.Join(d.addUser(ctx, d.root, prefix+"-sell", sell), d.addUser(ctx, d.root, prefix+"-search", roles("read", searchDatabases)))
}

func (d *deployment) uri(user string) string {
	var hosts []string
	for _, m := range d.members {
		hosts = append(hosts, m.address)
	}
	return fmt.Sprintf("mongodb://%s:%s@%s/?%s", user, d.password, strings.Join(hosts, ","), d.options)
}

// primary waits until every member is up and one leads, and returns that one.
func (d *deployment) primary(ctx context.Context) (leader *member, err error) {
	err = eventually(ctx, setUpLimit, func() error {
		var status struct{ Members []struct{ StateStr string } }
		if err := d.root.Database("admin").RunCommand(ctx, bson.M{"replSetGetStatus": 1}).Decode(&status); err != nil {
			return err
		}
		for i, m := range status.Members {
			if m.StateStr == "PRIMARY" {
				leader = d.members[i]
			} else if m.StateStr != "SECONDARY" {
				return fmt.Errorf("member %d is %s", i, m.StateStr)
			}
		}
		return nil
	})
	return leader, err
}

func admin(ctx context.Context, client *mongo.Client, command string, value any, more ...bson.E) error {
	if err := client.Database("admin").RunCommand(ctx, append(bson.D{{Key: command, Value: value}}, more...)).Err(); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}
