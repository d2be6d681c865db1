import { render } from 'preact';
import './game.css';

render(<h1>Flagrun</h1>, document.body);
