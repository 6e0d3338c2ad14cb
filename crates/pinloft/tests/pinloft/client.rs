//! Someone who talks to the server.

use reqwest::{
    Method,
    blocking::{self, RequestBuilder, multipart},
    header::HeaderMap,
    redirect::Policy,
};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Client {
    pub http: blocking::Client,
    pub url: String,
    pub token: Option<String>,
    pub cookie: Option<String>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn try_to(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send()?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Self { status, headers, body: response.bytes()?.into() })
    }

    pub fn to(request: RequestBuilder) -> Self {
        Self::try_to(request).unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn cookie(&self) -> String {
        self.is(303);
        self.header("set-cookie").split(';').next().unwrap().into()
    }

    /// The JSON of an answer with this status.
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, cause: &str) {
        let error = self.is(status);
        assert!(error["code"].is_u64(), "{}", self.text());
        assert!(text(&error["message"]).contains(cause), "{error}");
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// A PNG that differs for each seed.
pub fn picture(seed: u32, width: u32, height: u32) -> Vec<u8> {
    let pixel = |at: u32| [seed, seed >> 8, at % width].map(|value| value.to_le_bytes()[0]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<_> = (0..width * height).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

impl Client {
    pub fn new(url: &str) -> Self {
        pinloft_store::fleet::choose_cryptography();
        let http = blocking::Client::builder().no_proxy().redirect(Policy::none()).timeout(None);
        Self { http: http.build().unwrap(), url: url.into(), token: None, cookie: None }
    }

    pub fn signed_in(self, name: &str) -> Self {
        let form = [("login", name), ("password", crate::server::PASSWORD)];
        let cookie = Answer::to(self.request(Method::POST, "/sign-in").form(&form)).cookie();
        Self { cookie: Some(cookie), ..self }
    }

    /// `address` is a path, or a whole address that the server gave.
    pub fn request(&self, method: Method, address: &str) -> RequestBuilder {
        let path = address.strip_prefix(&self.url).unwrap_or(address);
        let mut request = self.http.request(method, format!("{}{path}", self.url));
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        if let Some(cookie) = &self.cookie {
            request = request.header("cookie", cookie);
        }
        request
    }

    pub fn get(&self, address: &str) -> Answer {
        Answer::to(self.request(Method::GET, address))
    }

    pub fn put(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::PUT, path))
    }

    pub fn delete(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::DELETE, path))
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path).json(&body))
    }

    pub fn patch(&self, path: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::PATCH, path).json(&body))
    }

    /// Every item of a list, two to a page.
    #[track_caller]
    pub fn all(&self, path: &str) -> Vec<Value> {
        self.all_by(path, 2)
    }

    #[track_caller]
    pub fn all_by(&self, path: &str, size: u8) -> Vec<Value> {
        let (mut items, mut bookmark) = (Vec::new(), String::new());
        let joint = if path.contains('?') { '&' } else { '?' };
        loop {
            let page =
                self.get(&format!("{path}{joint}page_size={size}&bookmark={bookmark}")).is(200);
            items.extend(page["items"].as_array().unwrap().clone());
            let Some(next) = page["bookmark"].as_str() else { return items };
            bookmark = next.into();
        }
    }

    #[track_caller]
    pub fn each(&self, path: &str, field: &str) -> Vec<String> {
        self.all(path).iter().map(|item| text(&item[field])).collect()
    }

    pub fn shard(&self) -> u16 {
        let id: u64 = text(&self.get("/v5/user_account").is(200)["id"]).parse().unwrap();
        (id >> 48).try_into().unwrap()
    }

    pub fn board(&self, name: &str, privacy: &str) -> String {
        text(&self.post("/v5/boards", json!({"name": name, "privacy": privacy})).is(201)["id"])
    }

    pub fn upload(&self, board: &str, title: &str, file: Vec<u8>) -> RequestBuilder {
        let form = multipart::Form::new()
            .text("board_id", board.to_owned())
            .text("title", title.to_owned())
            .part("file", multipart::Part::bytes(file).file_name("picture.jpg"));
        self.request(Method::POST, "/v5/pins").multipart(form)
    }

    pub fn pin(&self, board: &str, title: &str) -> String {
        let seed = title.bytes().fold(0, |seed: u32, byte| seed.wrapping_mul(31) ^ u32::from(byte));
        text(&Answer::to(self.upload(board, title, picture(seed, 8, 6))).is(201)["id"])
    }
}
