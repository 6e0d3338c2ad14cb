//! Someone else's site, on loopback, for tests to save from.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

/// It runs until the test program ends.
pub struct Website {
    /// With no slash at its end.
    pub url: String,
    connections: Arc<AtomicUsize>,
}

pub struct Asked {
    /// With its query.
    pub path: String,
    headers: Vec<String>,
}

#[derive(Default)]
pub struct Reply {
    pub status: u16,
    pub headers: String,
    pub body: Vec<u8>,
    /// A `Content-Length` that is not the body's.
    pub promised: Option<usize>,
}

impl Website {
    pub fn start(answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static) -> Self {
        Self::on("127.0.0.1", answer)
    }

    #[expect(clippy::expect_used, reason = "only tests start one")]
    pub fn on(host: &str, answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind((host, 0)).expect("a free loopback port");
        let url = format!("http://{}", listener.local_addr().expect("a bound port"));
        let (answer, connections) = (Arc::new(answer), Arc::new(AtomicUsize::new(0)));
        let counted = connections.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                counted.fetch_add(1, SeqCst);
                let answer = answer.clone();
                thread::spawn(move || serve(&stream, &*answer));
            }
        });
        Self { url, connections }
    }

    pub fn connections(&self) -> usize {
        self.connections.load(SeqCst)
    }
}

fn serve(mut stream: &TcpStream, answer: &dyn Fn(&Asked) -> Reply) -> io::Result<()> {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let path = lines.next().unwrap_or_default().split(' ').nth(1).unwrap_or_default().into();
    let asked = Asked { path, headers: lines.take_while(|line| !line.is_empty()).collect() };
    let Reply { status, headers, body, promised } = answer(&asked);
    let length = promised.unwrap_or(body.len());
    let head = format!(
        "HTTP/1.1 {status} -\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    stream.write_all(&[head.as_bytes(), &body].concat())
}

impl Asked {
    /// Its value, or nothing.
    pub fn header(&self, name: &str) -> &str {
        let mut headers = self.headers.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).unwrap_or_default().1
    }
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn ok(body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::status(200) }
    }

    pub fn redirect(to: &str) -> Self {
        Self::status(302).with("Location", to)
    }

    #[must_use]
    pub fn with(self, name: &str, value: &str) -> Self {
        Self { headers: format!("{}{name}: {value}\r\n", self.headers), ..self }
    }
}
