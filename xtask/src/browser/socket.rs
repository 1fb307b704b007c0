//! Commands and events as JSON over a WebSocket, which both browsers' protocols are.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::net::TcpStream;
use std::time::Duration;
use tungstenite::WebSocket;

pub struct Socket {
    socket: RefCell<WebSocket<TcpStream>>,
    next_id: Cell<u64>,
    /// Gives the text of an event that tells of an uncaught exception.
    exception_in: fn(&Value) -> Option<String>,
    exceptions: RefCell<Vec<String>>,
}

impl Socket {
    pub fn connect(
        port: &str,
        path: &str,
        exception_in: fn(&Value) -> Option<String>,
    ) -> Result<Self> {
        let stream = TcpStream::connect(format!("127.0.0.1:{port}"))?;
        stream.set_read_timeout(Some(Duration::from_secs(180)))?;
        stream.set_nodelay(true)?;
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream)?;
        let (next_id, exceptions) = Default::default();
        Ok(Self { socket: socket.into(), next_id, exception_in, exceptions })
    }

    /// What pages have thrown and not caught since the last call.
    pub fn take_exceptions(&self) -> Vec<String> {
        self.exceptions.take()
    }

    /// Sends a command without waiting for its answer.
    pub fn send(&self, session: Option<&Value>, method: &str, params: Value) -> Result<u64> {
        let id = self.next_id.replace(self.next_id.get() + 1);
        let mut request = json!({ "id": id, "method": method, "params": params });
        session.into_iter().for_each(|session| request["sessionId"] = session.clone());
        self.socket.borrow_mut().send(request.to_string().into())?;
        Ok(id)
    }

    pub fn call(&self, session: Option<&Value>, method: &str, params: Value) -> Result<Value> {
        let id = self.send(session, method, params)?;
        loop {
            let read = self
                .socket
                .borrow_mut()
                .read()
                .with_context(|| format!("no answer to {method}"))?;
            let mut message: Value = serde_json::from_slice(&read.into_data())?;
            if message["id"] == id {
                let (error, detail) = (&message["error"], message["message"].as_str());
                ensure!(error.is_null(), "{method} failed: {error} {}", detail.unwrap_or_default());
                return Ok(message["result"].take());
            }
            self.exceptions.borrow_mut().extend((self.exception_in)(&message));
        }
    }
}
